// Batches of tiny products, SIZE_M x SIZE_N x SIZE_K. A group reads PRODUCTS of them into local memory, each element
// once and in the order of memory. A work-item then computes ACC_COLUMNS neighbours in one row of one of them.
//
// It also takes A_K_MAJOR, B_K_MAJOR, A_CHUNK, B_CHUNK and LISTED.
#define ACC_ROWS 1
#define ACC_RUN 1
#define ACC_ROW(i) 0
#define ACC_COLUMN(j) (j)
#include "kernels/gemm/epilogue/registers.cl"

#define COLUMN_GROUPS CEIL_DIV(SIZE_N, ACC_COLUMNS)

// Local copies keep their orientation. Neighbouring work-items read neighbouring rows of A, so where those are lines,
// an odd pitch puts them in different banks. B has room for the columns that round the last group up.
#define A_LENGTH (A_K_MAJOR ? SIZE_K : SIZE_M)
#define A_LINES (A_K_MAJOR ? SIZE_M : SIZE_K)
#define A_PITCH (A_K_MAJOR ? SIZE_K | 1 : SIZE_M)
#define A_SIZE (A_LINES * A_PITCH)
#define B_LENGTH (B_K_MAJOR ? SIZE_K : SIZE_N)
#define B_LINES (B_K_MAJOR ? SIZE_N : SIZE_K)
#define B_PITCH (B_K_MAJOR ? SIZE_K : COLUMN_GROUPS * ACC_COLUMNS)
#define B_SIZE (COLUMN_GROUPS * ACC_COLUMNS * SIZE_K)

// An operand comes in chunks of A_CHUNK or B_CHUNK elements: WIDE where its lines allow, else 1.
#define PASSES(elements, chunk) CEIL_DIV(PRODUCTS*(elements) / (chunk), GROUP_SIZE)
#define MAX_PASSES MAX(PASSES(SIZE_M* SIZE_K, A_CHUNK), PASSES(SIZE_N* SIZE_K, B_CHUNK))

// Past the group's last element or the batch's last product it reads the last again, which needs no branch.
INLINE void Fetch(Wide* staged, const Gemm p, Value alpha, GLOBAL const Index* list, GLOBAL const Storage* matrix,
                  bool is_a, uint length, uint lines, uint chunk) {
  const Index first = (Index)GroupId() * PRODUCTS;
  const uint last = (uint)MIN(p.batch - first, PRODUCTS) * length * lines - chunk;
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    if (pass >= PASSES(length * lines, chunk)) continue;
    const uint index = MIN((LocalId() + pass * GROUP_SIZE) * chunk, last);
    const Product product = ProductAt(p, UnlessZero(alpha, One()), One(), list, first + index / (length * lines));
    const Index line = (is_a ? product.a_offset : product.b_offset) + index / length % lines * (is_a ? p.a.ld : p.b.ld);
    if (IsZero(product.alpha)) {
      UNROLL
      for (int e = 0; e < WIDE; ++e) staged[pass].at[e] = ToStorage(Zero());
    } else if (chunk > 1) {
      staged[pass].bits = GLOBAL_BITS(matrix + line + index % length);
    } else {
      staged[pass].at[0] = matrix[line + index % length];
    }
  }
}

INLINE void Publish(LOCAL Value* copies, const Wide* staged, bool conjugate, uint length, uint lines, uint chunk,
                    int pitch, int size) {
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const uint index = (LocalId() + pass * GROUP_SIZE) * chunk;
    if (pass >= PASSES(length * lines, chunk) || index >= PRODUCTS * length * lines) continue;
    LOCAL Value* first = copies + index / (length * lines) * size + index / length % lines * pitch + index % length;
    UNROLL
    for (int e = 0; e < WIDE; ++e) {
      if (e < chunk) first[e] = ConjugateIf(conjugate, ToValue(staged[pass].at[e]));
    }
  }
}

KERNEL void TinyGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value a_copies[PRODUCTS * A_SIZE];
  SHARED Value b_copies[PRODUCTS * B_SIZE];

  // So little is done with each element that the general cases must be compiled out.
  Gemm known = p;
  known.listed = LISTED;
  known.unfinished = known.d_triangle = known.hermitian = 0;
  known.m = SIZE_M;
  known.n = SIZE_N;

  Wide a_staged[MAX_PASSES];
  Wide b_staged[MAX_PASSES];
  Fetch(a_staged, known, alpha, list, a, true, A_LENGTH, A_LINES, A_CHUNK);
  Fetch(b_staged, known, alpha, list, b, false, B_LENGTH, B_LINES, B_CHUNK);
  Publish(a_copies, a_staged, p.conjugate_a, A_LENGTH, A_LINES, A_CHUNK, A_PITCH, A_SIZE);
  Publish(b_copies, b_staged, p.conjugate_b, B_LENGTH, B_LINES, B_CHUNK, B_PITCH, B_SIZE);
  Barrier();

  const uint own = LocalId() / (SIZE_M * COLUMN_GROUPS);
  const uint row = LocalId() % SIZE_M;
  const uint column = LocalId() / SIZE_M % COLUMN_GROUPS * ACC_COLUMNS;
  const Index batch = (Index)GroupId() * PRODUCTS + own;
  if (own >= PRODUCTS || batch >= p.batch) return;

  LOCAL const Value* a_row = a_copies + own * A_SIZE + row * (A_K_MAJOR ? A_PITCH : 1);
  LOCAL const Value* b_column = b_copies + own * B_SIZE + column * (B_K_MAJOR ? B_PITCH : 1);
  Value acc[1][ACC_COLUMNS];
  ClearAccumulators(acc);
  UNROLL
  for (int k = 0; k < SIZE_K; ++k) {
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; ++j) {
      acc[0][j] = MultiplyAdd(a_row[A_K_MAJOR ? k : k * A_PITCH],
                              b_column[B_K_MAJOR ? j * B_PITCH + k : k * B_PITCH + j], acc[0][j]);
    }
  }
  Finish(known, ProductAt(known, alpha, beta, list, batch), FUSED_AT(LISTED, batch, row, column, 1), 0, row, column,
         acc, d, partials);
}
