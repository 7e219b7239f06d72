// Copies up to three arrays of positions that lie on the device, offsets or addresses, into a batch's list.
#include "kernels/batch/placement.h"
#include "kernels/dialect/element.cl"

INLINE void CopyPosition(const struct ListColumn column, GLOBAL const Index* positions, GLOBAL Index* list) {
  const Index member = (Index)GroupId() * GROUP_SIZE + LocalId();
  if (member < column.count) list[column.start + member] = positions[column.first + member] / column.unit;
}

KERNEL void MakeList(const struct ListColumn first, GLOBAL const Index* first_positions, const struct ListColumn second,
                     GLOBAL const Index* second_positions, const struct ListColumn third,
                     GLOBAL const Index* third_positions, GLOBAL Index* list) {
  CopyPosition(first, first_positions, list);
  CopyPosition(second, second_positions, list);
  CopyPosition(third, third_positions, list);
}
