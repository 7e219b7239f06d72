// How a kernel comes by a scalar that may lie on the device. Host and kernels both read this file.
enum ScalarForm {
  kScalarGiven = 0,  // It is an argument. Otherwise it lies in memory as one of the next three.
  kScalarAsValue = 1,
  kScalarAsStorage = 2,
  kScalarAsReal = 3,
  kScalarTypeBits = 3,

  kScalarConjugated = 4,
  kScalarNegated = 8,
  // What lies in memory only decides between 0 and the argument.
  kScalarGates = 16,
  // What lies in memory is multiplied by the argument, which is real.
  kScalarScaled = 32
};
