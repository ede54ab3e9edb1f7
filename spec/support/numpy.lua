-- Real NumPy, as an oracle.
local assert = require "luassert"
local run = require "spec.support.run"

local numpy = {}

local PYTHON = os.getenv "CLINFO_TEST_PYTHON" or "/usr/bin/python3"

-- What the code prints when run in `folder`, with `np` imported. The spec is pending without NumPy.
function numpy.run(folder, code)
  local start = "try:\n import numpy as np\nexcept ImportError:\n raise SystemExit(127)\n"
  local result = run.command({ PYTHON, "-c", start .. code }, { cwd = folder, env = { LD_PRELOAD = false } })
  if result.status == 127 then
    run.skip "NumPy is not installed"
  end
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

return numpy
