// Tensor maps that a kernel builds for itself, because a cl_mem has no address on the host. It takes MAP_STRIDE_BYTES,
// the unit in which the assembler takes their strides.
#include "kernels/dialect/ptx_sm90.cl"

// The operands of an instruction may name the value as %1 if it has 32 bits, or as %2 if it has 64.
#define SET_MAP_FIELD(field, bits, operands, value)                                                                    \
  asm volatile(SM90A("tensormap.replace.tile." field ".shared::cta.b1024.b" #bits " [%0], " operands ";")::"r"(draft), \
               "r"((uint)(value)), "l"((ulong)(value))                                                                 \
               : "memory")

// The warp describes `tensor` to TMA in the global `map`, by way of 128 aligned local bytes at `draft`.
INLINE void BuildTensorMap(ulong map, uint draft, ulong buffer, const struct Tensor tensor) {
  const uint lane = LocalId() % 32;
  asm volatile("st.shared.u32 [%0], 0;" ::"r"(draft + 4 * lane) : "memory");
  SyncWarp();
  if (lane == 0) {
    SET_MAP_FIELD("global_address", 64, "%2", buffer + tensor.start_bytes);
    SET_MAP_FIELD("rank", 32, LAST_DIMENSION, 0);
    SET_MAP_FIELD("box_dim", 32, "0, %1", 128 / tensor.element_bytes);
    SET_MAP_FIELD("box_dim", 32, "1, %1", tensor.box_lines);
    SET_MAP_FIELD("box_dim", 32, "2, 1", 0);
    SET_MAP_FIELD("global_dim", 32, "0, %1", tensor.length);
    SET_MAP_FIELD("global_dim", 32, "1, %1", tensor.lines);
    SET_MAP_FIELD("global_dim", 32, "2, %1", tensor.inner);
    SET_MAP_FIELD("global_stride", 64, "0, %2", tensor.line_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("global_stride", 64, "1, %2", tensor.inner_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("element_stride", 32, "0, 1", 0);
    SET_MAP_FIELD("element_stride", 32, "1, 1", 0);
    SET_MAP_FIELD("element_stride", 32, "2, 1", 0);
#if TWO_LEVELS
    SET_MAP_FIELD("box_dim", 32, "3, 1", 0);
    SET_MAP_FIELD("global_dim", 32, "3, %1", tensor.outer);
    SET_MAP_FIELD("global_stride", 64, "2, %2", tensor.outer_bytes / MAP_STRIDE_BYTES);
    SET_MAP_FIELD("element_stride", 32, "3, 1", 0);
#endif
    if (tensor.rounds_to_tf32) {
      SET_MAP_FIELD("elemtype", 32, "11", 0);  // Floats, which the copy rounds.
    } else if (tensor.element_bytes == 4) {
      SET_MAP_FIELD("elemtype", 32, "2", 0);
    } else if (tensor.element_bytes == 2) {
      SET_MAP_FIELD("elemtype", 32, "1", 0);
    } else {
      SET_MAP_FIELD("elemtype", 32, "0", 0);
    }
    SET_MAP_FIELD("interleave_layout", 32, "0", 0);  // None.
    SET_MAP_FIELD("swizzle_mode", 32, "3", 0);       // 128 bytes.
    SET_MAP_FIELD("fill_mode", 32, "0", 0);          // Zeros beyond the edges.
  }
  SyncWarp();
  asm volatile(
      SM90A("tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned [%0], [%1], 128;")::
          "l"(map),
      "r"(draft)
      : "memory");
}

// A work-item of the warp that built the map calls this. After a barrier, the whole group may copy through it.
INLINE void AcquireTensorMap(ulong map) {
  asm volatile(SM90A("fence.proxy.tensormap::generic.acquire.gpu [%0], 128;")::"l"(map) : "memory");
}
