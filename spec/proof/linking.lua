-- The scenario's steps that compile and link. They are taken as in scenario.lua.
local CALLER, CALLEE = '#include "f.h"\nkernel void linked(int a) { f(); }', "void f(void) {}"

return function(call, context, isFake)
  local caller = call(call(context, "createProgram", CALLER), "compile", { headers = { ["f.h"] = "void f(void);" } })
  local library = call(context, "link", call(call(context, "createProgram", CALLEE), "compile"), "-create-library")
  -- The fake driver tells no parameters once a binary is among the parts, so the module links these again. PoCL 3.1
  -- may lose a library's binary while another thread links the same library.
  local loaded = isFake and call(context, "createProgram", call(library, "getBinaries")) or library
  call(call(context, "link", { caller, loaded }), "createCLKernel", "linked")
end
