-- What the specs of the compute objects share.
local assert = require "luassert"
local cl = require "clinfo"
local run = require "spec.support.run"

local compute = {}

-- A context on the best device of the driver that the specs run on, and a queue.
function compute.open()
  local context = assert(cl.createContext())
  return context, context:createCommandQueue()
end

-- The kernel `k`.
function compute.kernel(context, source)
  return context:createProgram(source):build():createCLKernel "k"
end

-- Asserts that the call raises at the spec's line, with every given text in the message.
function compute.raises(texts, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok, "it did not raise")
  assert.matches("^[^:]*spec[%w_/\\]+%.lua:%d+: ", message)
  for _, text in ipairs(type(texts) == "table" and texts or { texts }) do
    assert.matches(text, message, 1, true)
  end
end

local PRELUDE = "local context = assert(cl.createContext()); local queue = context:createCommandQueue(); "
  .. 'local function kernel(source) return context:createProgram(source):build():createCLKernel "k" end; '

-- Runs code in a process of its own, with `context`, `queue` and `kernel(source)`; it must end well.
function compute.script(code, env)
  local result = run.script(PRELUDE .. code, { env = env })
  assert.equal(0, result.status, result.stdout .. result.stderr)
  return result.stdout, result.stderr
end

return compute
