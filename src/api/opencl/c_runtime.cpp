// The functions of clblast_c.h that are no routines.
#include "api/opencl/c_values.hpp"

using twinblast::FromC;
using twinblast::NotNull;
using twinblast::ToC;

CLBlastStatusCode CLBlastFillCache(cl_device_id device) { return ToC(clblast::FillCache(device)); }

CLBlastStatusCode CLBlastOverrideParameters(cl_device_id device, const char* kernel_name, CLBlastPrecision precision,
                                            size_t num_parameters, const char** parameters_names,
                                            const size_t* parameters_values) {
  std::string kernel;
  std::unordered_map<std::string, size_t> parameters;
  const clblast::StatusCode status = twinblast::Guarded("OverrideParameters", [&] {
    kernel = NotNull("kernel_name", kernel_name);
    for (size_t i = 0; i < num_parameters; ++i) {
      const char* name = NotNull("an element of parameters_names", NotNull("parameters_names", parameters_names)[i]);
      parameters[name] = NotNull("parameters_values", parameters_values)[i];
    }
  });
  if (status != clblast::StatusCode::kSuccess) return ToC(status);
  return ToC(clblast::OverrideParameters(device, kernel, FromC(precision), parameters));
}
