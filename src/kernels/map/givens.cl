// The construction of plane rotations, for real types, by one work-item.
#include "kernels/dialect/rounded.cl"

// Finds c and s with (c s; -s c) (a; b) = (r; 0). a becomes r, and b one number that encodes c and s.
KERNEL void MakeRotation(GLOBAL Real* a_buffer, const Index a_offset, GLOBAL Real* b_buffer, const Index b_offset,
                         GLOBAL Real* c_buffer, const Index c_offset, GLOBAL Real* s_buffer, const Index s_offset) {
  const Real a = a_buffer[a_offset];
  const Real b = b_buffer[b_offset];
  Real r = a, c = 1, s = 0, code = 0;
  if (b != 0 && a == 0) {
    r = b;
    c = 0;
    s = code = 1;
  } else if (b != 0) {
    const bool a_leads = fabs(a) > fabs(b);
    const Real lead = a_leads ? a : b;
    // With the leading entry divided out, no square overflows or underflows. An infinite one gives an infinite r.
    const Real ratio = isinf(a) && isinf(b) ? 1 : Quotient(a_leads ? b : a, lead);
    r = lead * SquareRoot(1 + ratio * ratio);
    c = Quotient(a, r);
    s = Quotient(b, r);
    code = a_leads ? s : c != 0 ? Quotient(1, c) : 1;
  }
  c_buffer[c_offset] = c;
  s_buffer[s_offset] = s;
  a_buffer[a_offset] = r;
  b_buffer[b_offset] = code;
}

// The power of 4096 whose square, divided out of the weight, brings it between 4096^-2 and 4096^2.
INLINE Real Rescale(Real* weight) {
  const Real step = 4096;
  const Real limit = step * step;
  Real factor = 1;
  if (*weight == 0 || isinf(*weight)) return factor;
  for (; fabs(*weight) <= 1 / limit; factor *= 1 / step) *weight *= limit;
  for (; fabs(*weight) >= limit; factor *= step) *weight *= 1 / limit;
  return factor;
}

// Finds H with H (x; y) = (x'; 0), and weights d' for which sqrt(d') H / sqrt(d) is a rotation. The flag says which
// entries of H are stored: -1 all, 0 the corners, 1 the diagonal, -2 none.
KERNEL void MakeModifiedRotation(GLOBAL Real* d1_buffer, const Index d1_offset, GLOBAL Real* d2_buffer,
                                 const Index d2_offset, GLOBAL Real* x_buffer, const Index x_offset,
                                 GLOBAL const Real* y_buffer, const Index y_offset, GLOBAL Real* rotation_buffer,
                                 const Index rotation_offset) {
  GLOBAL Real* rotation = rotation_buffer + rotation_offset;
  const Real d1 = d1_buffer[d1_offset];
  const Real d2 = d2_buffer[d2_offset];
  const Real x = x_buffer[x_offset];
  const Real y = y_buffer[y_offset];
  const Real weighted_x = d1 * x;
  const Real weighted_y = d2 * y;
  if (!(d1 < 0) && weighted_y == 0) {
    rotation[0] = -2;
    return;
  }

  const bool x_leads = fabs(weighted_x * x) > fabs(weighted_y * y);
  Real flag = x_leads ? 0 : 1;
  Real h11 = x_leads ? 1 : Quotient(weighted_x, weighted_y);
  Real h21 = x_leads ? Quotient(-y, x) : -1;
  Real h12 = x_leads ? Quotient(weighted_y, weighted_x) : 1;
  Real h22 = x_leads ? 1 : Quotient(x, y);
  const Real determinant = h11 * h22 - h12 * h21;
  Real new_d1 = Quotient(x_leads ? d1 : d2, determinant);
  Real new_d2 = Quotient(x_leads ? d2 : d1, determinant);
  Real new_x = (x_leads ? x : y) * determinant;
  if (d1 < 0 || (x_leads ? !(determinant > 0) : weighted_y * y < 0)) {
    flag = -1;
    h11 = h21 = h12 = h22 = new_d1 = new_d2 = new_x = 0;
  }

  const Real first_row = Rescale(&new_d1);
  const Real second_row = Rescale(&new_d2);
  if (first_row != 1 || second_row != 1) flag = -1;
  d1_buffer[d1_offset] = new_d1;
  d2_buffer[d2_offset] = new_d2;
  x_buffer[x_offset] = new_x * first_row;
  rotation[0] = flag;
  if (flag != 0) {
    rotation[1] = h11 * first_row;
    rotation[4] = h22 * second_row;
  }
  if (flag != 1) {
    rotation[2] = h21 * second_row;
    rotation[3] = h12 * first_row;
  }
}
