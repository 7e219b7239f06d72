// The exported functions and their routes. TWINBLAST_FORTRAN says whether the Fortran names are among them.
#include <algorithm>
#include <iterator>

#include "netlib/entry/route.hpp"

#define TWINBLAST_SPARE_ROUTES 1024
#define TWINBLAST_TEXT(text) #text
#define TWINBLAST_VALUE(macro) TWINBLAST_TEXT(macro)

namespace twinblast::netlib {

constexpr std::uintptr_t kStubBytes = 32;
static_assert(sizeof(Route) == 64 && offsetof(Route, target) == 0);
static_assert(sizeof(Frame) == (kWordRegisters + 10) * 8);

extern "C" {
#define CBLAS(name) {{TwinblastEnter}, "cblas_" #name},
#define FORTRAN(name) {{TwinblastEnter}, #name "_"},
[[gnu::used]] Route twinblast_named_routes[] = {
#include "netlib/entry/names.inc"
};
#undef CBLAS
#undef FORTRAN
[[gnu::used]] Route twinblast_spare_routes[TWINBLAST_SPARE_ROUTES];

// The first stub of each array of routes.
[[gnu::visibility("hidden")]] void TwinblastNamedStubs();
[[gnu::visibility("hidden")]] void TwinblastSpareStubs();
}

// clang-format off
asm(R"(
  .pushsection .text
  .macro twinblast_label name
    .globl \name
    .hidden \name
    .type \name, %function
    .balign 32
    \name:
    .set .Ltwinblast_offset, 0
  .endm

  twinblast_label TwinblastEnter
  .cfi_startproc
)"
#if defined(__x86_64__)
R"(
  .macro twinblast_registers move
    \move %rdi, 0
    \move %rsi, 8
    \move %rdx, 16
    \move %rcx, 24
    \move %r8, 32
    \move %r9, 40
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
      \move %xmm\i, (48+8*\i)
    .endr
    \move %rax, 112
  .endm
  .macro twinblast_save register, place
    movq \register, \place(%rsp)
  .endm
  .macro twinblast_restore register, place
    movq \place(%rsp), \register
  .endm

  endbr64
  sub $136, %rsp
  .cfi_adjust_cfa_offset 136
  twinblast_registers twinblast_save
  lea 144(%rsp), %rax
  mov %rax, 120(%rsp)
  mov %r11, %rdi
  mov %rsp, %rsi
  call TwinblastDispatch
  mov %rax, %r11
  twinblast_registers twinblast_restore
  add $136, %rsp
  .cfi_adjust_cfa_offset -136
  jmp *%r11

  .macro twinblast_jump routes
    endbr64
    lea \routes+.Ltwinblast_offset(%rip), %r11
    jmp *(%r11)
  .endm
)"
#else
R"(
  .macro twinblast_registers move
    \move x0, x1, [sp, 0]
    \move x2, x3, [sp, 16]
    \move x4, x5, [sp, 32]
    \move x6, x7, [sp, 48]
    \move d0, d1, [sp, 64]
    \move d2, d3, [sp, 80]
    \move d4, d5, [sp, 96]
    \move d6, d7, [sp, 112]
    \move x8, x9, [sp, 128]
    \move x29, x30, [sp, 144]
  .endm

  hint 34  // bti c
  mov x9, sp
  sub sp, sp, 160
  .cfi_adjust_cfa_offset 160
  twinblast_registers stp
  .cfi_rel_offset x29, 144
  .cfi_rel_offset x30, 152
  mov x0, x16
  mov x1, sp
  bl TwinblastDispatch
  mov x17, x0
  twinblast_registers ldp
  add sp, sp, 160
  .cfi_adjust_cfa_offset -160
  .cfi_restore x29
  .cfi_restore x30
  br x17

  .macro twinblast_jump routes
    hint 34
    adrp x16, \routes+.Ltwinblast_offset
    add x16, x16, :lo12:\routes+.Ltwinblast_offset
    ldr x17, [x16]
    br x17
  .endm
)"
#endif
R"(
  .cfi_endproc
  .size TwinblastEnter, .-TwinblastEnter

  .macro twinblast_stub routes
    twinblast_jump \routes
    .balign 32
    .set .Ltwinblast_offset, .Ltwinblast_offset+64
  .endm
  .macro twinblast_export name
    .ifc \name,cblas_xerbla
      .weak \name
    .else
      .globl \name
    .endif
    .type \name, %function
    .size \name, 32
    \name:
    twinblast_stub twinblast_named_routes
  .endm

  twinblast_label TwinblastSpareStubs
  .cfi_startproc
  .rept )" TWINBLAST_VALUE(TWINBLAST_SPARE_ROUTES) R"(
    twinblast_stub twinblast_spare_routes
  .endr
  twinblast_label TwinblastNamedStubs
)"
#define CBLAS(name) "twinblast_export cblas_" #name "\n"
#if TWINBLAST_FORTRAN
#define FORTRAN(name) "twinblast_export " #name "_\n"
#else
#define FORTRAN(name) "twinblast_stub twinblast_named_routes\n"
#endif
#include "netlib/entry/names.inc"
R"(
  .cfi_endproc
  .popsection
)");
// clang-format on

Routes NamedRoutes() { return {std::begin(twinblast_named_routes), std::end(twinblast_named_routes)}; }

Route* RouteNamed(std::string_view name) {
  if (name.empty() || (name.back() != '_' && name.rfind("cblas_", 0) != 0)) return nullptr;
  for (Route& route : NamedRoutes()) {
    if (route.name[0] == name[0] && route.name == name) return &route;
  }
  return nullptr;
}

Route* SpareRoute(const Route& named, Function host) {
  for (Route& route : twinblast_spare_routes) {
    if (route.name != nullptr && (route.name != named.name || route.host != host)) continue;
    if (route.name == nullptr) route.name = named.name;
    route.host = host;
    // Another library may have taken the place of the one that these were learnt from.
    route.integer_bytes = 0;
    route.rates = Rates{};
    return &route;
  }
  return nullptr;
}

Function StubOf(const Route& route) {
  const bool is_named = RouteNamed(route.name) == &route;
  const auto first = reinterpret_cast<std::uintptr_t>(is_named ? TwinblastNamedStubs : TwinblastSpareStubs);
  const Route* routes = is_named ? twinblast_named_routes : twinblast_spare_routes;
  return reinterpret_cast<Function>(first + (&route - routes) * kStubBytes);
}

bool IsStub(Function function) {
  const auto offset =
      reinterpret_cast<std::uintptr_t>(function) - reinterpret_cast<std::uintptr_t>(TwinblastSpareStubs);
  return offset < (std::size(twinblast_spare_routes) + std::size(twinblast_named_routes)) * kStubBytes;
}

}  // namespace twinblast::netlib
