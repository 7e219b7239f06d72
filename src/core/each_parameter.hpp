// For macros that define a C function from another function's signature.
#pragma once

#include <cstddef>
#include <tuple>

namespace twinblast {

// Only for decltype. Parameters are numbered from 0.
template <size_t kNumber, typename Result, typename... Parameters>
std::tuple_element_t<kNumber, std::tuple<Parameters...>> ParameterOf(Result (*)(Parameters...));

}  // namespace twinblast

// each(of, 1), each(of, 2) and so on.
#define EACH_1(each, of) each(of, 1)
#define EACH_2(each, of) EACH_1(each, of), each(of, 2)
#define EACH_3(each, of) EACH_2(each, of), each(of, 3)
#define EACH_4(each, of) EACH_3(each, of), each(of, 4)
#define EACH_5(each, of) EACH_4(each, of), each(of, 5)
#define EACH_6(each, of) EACH_5(each, of), each(of, 6)
#define EACH_7(each, of) EACH_6(each, of), each(of, 7)
#define EACH_8(each, of) EACH_7(each, of), each(of, 8)
#define EACH_9(each, of) EACH_8(each, of), each(of, 9)
#define EACH_10(each, of) EACH_9(each, of), each(of, 10)
#define EACH_11(each, of) EACH_10(each, of), each(of, 11)
#define EACH_12(each, of) EACH_11(each, of), each(of, 12)
#define EACH_13(each, of) EACH_12(each, of), each(of, 13)
#define EACH_14(each, of) EACH_13(each, of), each(of, 14)
#define EACH_15(each, of) EACH_14(each, of), each(of, 15)
#define EACH_16(each, of) EACH_15(each, of), each(of, 16)
#define EACH_17(each, of) EACH_16(each, of), each(of, 17)
#define EACH_18(each, of) EACH_17(each, of), each(of, 18)
#define EACH_19(each, of) EACH_18(each, of), each(of, 19)
#define EACH_20(each, of) EACH_19(each, of), each(of, 20)
#define EACH_21(each, of) EACH_20(each, of), each(of, 21)
#define EACH_22(each, of) EACH_21(each, of), each(of, 22)
