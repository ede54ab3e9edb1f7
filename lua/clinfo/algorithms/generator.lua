-- Puts a program together from the files of kernels/, some macros and a script's expressions, and builds it.
local errors = require "clinfo.errors"
local expression = require "clinfo.algorithms.expression"
local printable = require("clinfo.base.text").printable
local readSource = require("clinfo.base.source").readSource
local sortedKeys = require "clinfo.base.sorted_keys"
local system = require "clinfo.system"

---@class clinfo.Recipe
---@field files string the names of files in kernels/, in order
---@field macros table<string, string|integer>
---@field tuning clinfo.Tuning more macros
---@field source? clinfo.Source
---@field valueType? string of the source's expression; the macro T by default
---@field operator? clinfo.Expression on values of the type T
---@field hasDoubles? boolean whether a floating literal is a double

---A recipe's kernels by name, each made on first use.
---@class clinfo.Kernels
---@field program clinfo.Program
---@field tuning clinfo.Tuning
---@field [string] clinfo.Kernel

local generator = {}

-- `require` gives a module the path of its file.
local FOLDER = system.folderOfModule(select(2, ...) or "")

---The static library has the files among its preloaded modules.
---@param name string
---@return string
local function readKernel(name)
  local embedded = package.preload["clinfo.algorithms.kernels." .. name]
  if embedded then
    return embedded()
  end
  local contents, reason = readSource(("%skernels/%s.cl"):format(FOLDER, name))
  return contents and contents[1] or errors.raise("a file of the module is missing: %s", reason)
end

---@param device clinfo.Device
---@return string
local function preamble(device)
  return device:isDoubleFPAvailable() and "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" or ""
end

---Compilers for CPUs leave a call such as `sin` scalar, so where it means the same they get it on vectors too.
---@param source clinfo.Source
---@param valueType string
---@param tuning clinfo.Tuning
---@return string
local function defineSource(source, valueType, tuning)
  local text = expression.define(source:getExpression(), valueType, "clinfo_expression")
  if tuning.WHOLE_RUNS == 1 and source:suitsVectors(valueType) then
    text = text .. expression.define(source:getExpression(tuning.RUN), valueType .. tuning.RUN, "clinfo_run")
    text = text .. "#define HAS_RUN_EXPRESSION\n"
  end
  return text .. "#define VARIABLES(BUFFER, NUMBER) " .. source:listVariables()
end

---The expressions come first, so that no name of ours can clash with a variable's.
---@param recipe clinfo.Recipe
---@return string
function generator.text(recipe)
  local pieces, source = {}, recipe.source
  if recipe.operator then
    pieces[#pieces + 1] = expression.define(recipe.operator, recipe.macros.T --[[@as string]], "clinfo_operator")
  end
  if source then
    pieces[#pieces + 1] = defineSource(source, recipe.valueType or recipe.macros.T --[[@as string]], recipe.tuning)
  end
  for _, macros in ipairs { recipe.tuning, recipe.macros } do
    for _, name in ipairs(sortedKeys(macros)) do
      pieces[#pieces + 1] = ("#define %s %s"):format(name, macros[name])
    end
  end
  for name in ("common " .. recipe.files):gmatch "%S+" do
    pieces[#pieces + 1] = readKernel(name)
  end
  return table.concat(pieces, "\n")
end

---@param runner clinfo.Runner
---@param text string
---@param hasDoubles boolean?
---@return clinfo.Program? program nil if the text does not compile
---@return string? log
local function tryBuild(runner, text, hasDoubles)
  local program = runner.context:createProgram(preamble(runner.device) .. text)
  local options = { "-w" }
  options[#options + 1] = not hasDoubles and "-cl-single-precision-constant" or nil
  local ok, problem = pcall(program.build, program, options, runner.device)
  if ok then
    return program
  end
  local _ <close> = program
  if program:getBuildStatus(runner.device) ~= "BUILD_ERROR" then
    error(problem, 0)
  end
  return nil, program:getBuildLog(runner.device)
end

---@param runner clinfo.Runner
---@param each clinfo.Expression
local function checkPrecision(runner, each)
  if expression.mentionsDouble(each) then
    runner:checkDoubles()
  end
end

-- A vector or a pointer fails here, as it should.
local DESCRIBE = [[
static void clinfo_describe(global int *clinfo_facts, %s) {
    typedef __typeof__(%s) clinfo_type;
    clinfo_facts[0] = sizeof(clinfo_type);
    clinfo_facts[1] = (clinfo_type)0.5f != 0;
    clinfo_facts[2] = (clinfo_type)-1 < 0;
}
kernel void describe(global int *facts) { clinfo_describe(facts%s); }
]]

---Builds an expression alone, so that whatever the compiler says is about it.
---@param runner clinfo.Runner
---@param each clinfo.Expression
---@param hasDoubles boolean?
---@return clinfo.Program program its kernel `describe` stores the type's size, and whether it is a float and signed
function generator.buildAlone(runner, each, hasDoubles)
  local code = expression.code(each)
  checkPrecision(runner, each)
  local text = DESCRIBE:format(table.concat(each.parameters, ", "), code, (", 0"):rep(#each.parameters))
  local program, log = tryBuild(runner, expression.guardNames(each) .. text, hasDoubles)
  return program or expression.blame(each, log --[[@as string]]) --[[@as clinfo.Program]]
end

local KERNELS = {
  __index = function(self, name)
    self[name] = self.program:createCLKernel(name)
    return self[name]
  end,
}

---@param runner clinfo.Runner
---@param recipe clinfo.Recipe
---@return clinfo.Kernels
function generator.build(runner, recipe)
  local text, expressions = generator.text(recipe), { recipe.operator }
  expressions[#expressions + 1] = recipe.source and recipe.source:getExpression()
  for _, each in ipairs(expressions) do
    checkPrecision(runner, each)
  end
  local program, log = tryBuild(runner, text, recipe.hasDoubles)
  if program then
    return setmetatable({ program = program, tuning = recipe.tuning }, KERNELS)
  end
  for _, each in ipairs(expressions) do
    generator.buildAlone(runner, each, recipe.hasDoubles):release()
  end
  return errors.raise("%s cannot build this algorithm:\n%s", runner.device, (log or ""):gsub("[^\n]+", printable))
end

return generator
