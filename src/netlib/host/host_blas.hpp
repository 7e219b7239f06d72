// The BLAS behind the exported names.
#pragma once

#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// Gives a named route the function that its callers would have had without us, else one of additions.cpp, else
// OpenBLAS's. It stays null for Gemmtr, which is then ours. Ends the program if there is no BLAS at all.
void FindHost(Route& route);

// Gives a named route a function from its callers' scope, unless that is null.
void TakeCallers(Route& route, Function function);

// A function from the BLAS that the route leads to, by its name without "cblas_" or the underscore; or null.
Function Sibling(const Route& route, std::string_view stem);

// The size of the integers that the route's host takes: the same names serve 32 and 64 bits.
int IntegerBytes(Route& route);

}  // namespace twinblast::netlib
