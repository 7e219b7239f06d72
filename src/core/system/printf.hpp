#pragma once

// Has the compiler check the calls of a function whose parameter `format` is as for C99's printf.
#if defined(__MINGW32__) && !defined(__clang__)
#define TWINBLAST_PRINTF(format_number) [[gnu::format(gnu_printf, format_number, (format_number) + 1)]]
#elif defined(__GNUC__)
#define TWINBLAST_PRINTF(format_number) [[gnu::format(printf, format_number, (format_number) + 1)]]
#else
#define TWINBLAST_PRINTF(format_number)
#endif
