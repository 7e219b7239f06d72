// Arguments for the peers' C interfaces, which have one function for each type. They convert to whatever it takes.
#pragma once

#include "runners/serve.hpp"

namespace twinblast::benchmark {

// NOLINTBEGIN(google-explicit-constructor)
class Pointer {
 public:
  Pointer(const Operand& operand, size_t offset, Type type)
      : address_(operand.array.handle() + offset * SizeOf(type)) {}

  template <typename T>
  operator T*() const {
    return reinterpret_cast<T*>(address_);
  }

 private:
  uintptr_t address_;
};

// A real value, passed as itself or by address.
class Scalar {
 public:
  Scalar(const Case& c, double value) : value_(value) { Store(ScalarType(c.type), value, stored_.data()); }

  operator double() const { return value_; }

  template <typename T>
  operator const T*() const {
    return reinterpret_cast<const T*>(stored_.data());
  }

 private:
  double value_;
  alignas(sizeof(Number)) std::array<std::byte, sizeof(Number)> stored_{};
};
// NOLINTEND(google-explicit-constructor)

struct PeerArguments {
  PeerArguments(const Arguments& x, size_t at)
      : of(x),
        offset(at),
        m(x.m),
        n(x.n),
        k(x.k),
        band(x.band),
        lda(x.a.ld),
        ldb(x.b.ld),
        ldc(x.c.ld),
        a(x.a, offset, x.type),
        b(x.b, offset, x.type),
        c(x.c, offset, ProductType(x.type)),
        alpha(x, kAlpha),
        beta(x, x.beta) {}

  const Arguments& of;
  size_t offset;  // Of the copy.
  int m, n, k, band, lda, ldb, ldc;
  Pointer a, b, c;
  Scalar alpha, beta;
};

}  // namespace twinblast::benchmark

// Returns the call of the case's type, where S, D, C and Z are the functions' names.
#define CALL_REAL(S, D, ...)                        \
  if (x.of.type == Type::kS) return S(__VA_ARGS__); \
  if (x.of.type == Type::kD) return D(__VA_ARGS__)
#define CALL_COMPLEX(C, Z, ...)                     \
  if (x.of.type == Type::kC) return C(__VA_ARGS__); \
  if (x.of.type == Type::kZ) return Z(__VA_ARGS__)

// Table entries for a routine whose functions are named by prefixes, which the peer's file defines as PEER_S and so on.
#define REAL(name, ...) REAL_WITH(, name, __VA_ARGS__)
#define REAL_WITH(capture, name, ...)                               \
  [capture](const auto& x) -> decltype(PEER_D(name)(__VA_ARGS__)) { \
    CALL_REAL(PEER_S(name), PEER_D(name), __VA_ARGS__);             \
    throw Lacking();                                                \
  }
#define EVERY(name, ...)                                   \
  [](const auto& x) {                                      \
    CALL_REAL(PEER_S(name), PEER_D(name), __VA_ARGS__);    \
    CALL_COMPLEX(PEER_C(name), PEER_Z(name), __VA_ARGS__); \
    throw Lacking();                                       \
  }
