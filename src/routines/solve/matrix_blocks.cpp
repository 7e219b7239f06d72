#include "routines/solve/matrix_blocks.hpp"

#include "routines/batch/member_list.hpp"

namespace twinblast {
#include "kernels/solve/block_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {

void ApplyBlocks(Queue& queue, const BlockPlan& plan, const Scalar& alpha, const Matrix& t, const Matrix& b,
                 Index batch, Buffer sums) {
  const Index blocks = CeilDiv(b.rows, plan.block);
  const Index strips = CeilDiv(b.columns, plan.strip);
  BlockArguments p{};
  p.rows = b.rows;
  p.columns = b.columns;
  MemberList members(batch);
  p.t = members.Place(t);
  p.b = members.Place(b);
  p.t_row_step = t.RowStep();
  p.t_column_step = t.ColumnStep();
  p.b_row_step = b.RowStep();
  p.b_column_step = b.ColumnStep();
  p.parts = static_cast<int>(blocks * strips);
  p.all_parts = static_cast<int>(blocks * strips * batch);
  p.group_parts = plan.group_parts;
  p.strips = static_cast<int>(strips);
  p.t_row_major = t.row_major;
  p.b_row_major = b.row_major;
  p.upper = t.below == 0;
  p.unit_diagonal = t.structure == Structure::kUnitDiagonal;
  p.conjugate = t.conjugate;
  p.has_sums = blocks > 1;
  const Scratch list = members.Make(queue);
  KernelSpec spec = plan.spec;
  queue.Launch(members.Define(spec), CeilDiv(blocks * strips * batch, plan.group_parts),
               {p, alpha, t.buffer, b.buffer, sums, list.buffer()});
}

}  // namespace twinblast::TWINBLAST_BACKEND
