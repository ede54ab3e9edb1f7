local cards = require "spec.support.cards"
local selector = require "clinfo.choose.selector"
local workstation = require "spec.support.workstation"

local ALL = "0:0 1:0 1:1 2:0 4:0"

local function matching(...)
  return cards.addresses(workstation:listCLDevices(...))
end

local function platforms(...)
  local indices = {}
  for position, platform in ipairs(workstation:listCLPlatforms(...)) do
    indices[position] = platform.index
  end
  return table.concat(indices, " ")
end

describe("a selector", function()
  for text, wanted in pairs {
    [""] = ALL,
    ["gpu"] = "0:0 1:0 2:0",
    [" C P U "] = "1:1",
    ["accelerator"] = "4:0",
    ["custom"] = "",
    ["type!=gpu"] = "1:1 4:0",
    ["default"] = "0:0 1:0 2:0 4:0",
    ["discrete"] = "0:0 2:0",
    ["integrated"] = "1:0",
    ["1:1"] = "1:1",
    ["01 : 00"] = "1:0",
    ["99999999999999999999:0"] = "",
    ["cl_khr_fp64"] = "0:0",
    ["CL_KHR_FP16"] = "1:0",
    ["cl_khr_fp"] = "",
    ["cl_apple_gl_sharing"] = "1:0",
    ["extensions!=cl_khr_fp64"] = "1:0 1:1 2:0 4:0",
    ["fp64"] = "0:0 1:1 2:0",
    ["fp16"] = "1:0",
    ["images"] = "0:0",
    ["imageSupport"] = "0:0",
    ["glsharing"] = "0:0 1:0",
    ["vendor=amd"] = "2:0",
    ["vendor=ati"] = "2:0",
    ["vendor=Intel"] = "1:0 1:1",
    ["vendor=genuine"] = "1:1",
    ["vendor!=nvidia"] = "1:0 1:1 2:0 4:0",
    ["name=rtx 3060"] = "0:0",
    ["NAME = RTX3060"] = "0:0",
    ["name=Intel(R) UHD"] = "1:0",
    ["(name=Core(TM))"] = "1:1",
    ["name=."] = "1:1 4:0",
    ["name=%d"] = "",
    ["name=bob's"] = "4:0",
    [ [[name="""FPGA"", rev. 2 (a|b)"]] ] = "4:0",
    ["name='Bob''s'"] = "4:0",
    ["platform=parallel"] = "2:0",
    ["icdSuffixKhr=cuda"] = "0:0",
    ["uuid=ABABABAB-abab-abab-abab-abababababab"] = "0:0",
    ["uuid=GPU-" .. ("ab"):rep(16)] = "0:0",
    ["uuid=abab"] = "",
    ["uuid!=" .. ("ab"):rep(16)] = "1:0 1:1 2:0 4:0",
    ["pci=0000:01:00.0"] = "0:0",
    ["pci=00000000:01:00.0"] = "0:0",
    ["pci=C1:00.0"] = "2:0",
    ["pci=0001:01:00.0"] = "",
    ["mem>=4GiB"] = "0:0 1:1 2:0 4:0",
    ["mem > 4 GB"] = "0:0 1:1 4:0",
    ["mem=4g"] = "2:0",
    ["mem<=1.5G"] = "1:0",
    ["mem<1536MiB"] = "",
    ["mem>9000000T"] = "4:0",
    ["version>=2.0"] = "0:0 1:0 2:0",
    ["version>=2"] = "0:0 1:0 2:0",
    ["version>2.0"] = "0:0 1:0",
    ["version<2"] = "1:1",
    ["version==2.1"] = "1:0",
    ["version!=2.1"] = "0:0 1:1 2:0",
    ["version>=1.10"] = "0:0 1:0 2:0",
    ["numericVersion>=3.0"] = "0:0",
    ["driverVersion>=535.54"] = "0:0",
    ["driverVersion>=550"] = "",
    ["maxComputeUnits>16"] = "0:0 1:0",
    ["MAXCOMPUTEUNITS<=12"] = "1:1 2:0",
    ["CL_DEVICE_MAX_COMPUTE_UNITS=11"] = "2:0",
    ["vendorId=0x10DE"] = "0:0",
    ["hostUnifiedMemory=yes"] = "1:0 1:1",
    ["localMemType=local"] = "0:0",
    ["queueProperties=CL_QUEUE_PROFILING_ENABLE"] = "0:0 1:0",
    ["maxWorkItemSizes>=256"] = "1:0",
    ["maxWorkItemSizes=64"] = "0:0",
    ["ilsWithVersion=spir-v"] = "1:0",
    ["gpu, cpu"] = "",
    ["!gpu"] = "1:1 4:0",
    ["! ! gpu"] = "0:0 1:0 2:0",
    ["cpu|gpu, fp16"] = "1:0",
    ["cpu|(gpu, fp16)"] = "1:0 1:1",
    ["!gpu|fp16"] = "1:0 1:1 4:0",
    ["!(gpu|cpu)"] = "4:0",
  } do
    it(("'%s' passes '%s', and so does its printed form"):format(text, wanted), function()
      assert.equal(wanted, matching(text))
      assert.equal(wanted, matching(tostring(selector.compile(text))))
    end)
  end

  it("tests a platform itself for version, extension, vendor and name", function()
    assert.equal("3", platforms "version<2")
    assert.equal("0 1 2 4", platforms "version>=3.0")
    assert.equal("0 1 2 3 4", platforms "cl_khr_icd")
    assert.equal("", platforms "cl_khr_fp64")
    assert.equal("2", platforms "vendor=amd")
    assert.equal("3", platforms "vendor=mesa")
    assert.equal("3", platforms "name=clover")
    assert.equal("3", platforms "platform=clover")
    assert.equal(1, #cards.machine(cards.pocl(cards.cpu()), cards.cuda()):listCLPlatforms "platform=pocl")
  end)

  it("asks of a platform whether it has such a device, for the rest", function()
    assert.equal("0 1 2", platforms "gpu")
    assert.equal("3 4", platforms "!gpu")
    assert.equal("1", platforms "gpu, cpu")
    assert.equal("0 1 4", platforms "mem>4G")
    assert.equal("0 1", platforms "glSharing")
  end)

  it("is never run as code", function()
    assert.equal("", matching "name=os.exit(3)")
    assert.is_nil(selector.parse "os.exit(3)")
  end)
end)

describe("several filters", function()
  it("must all hold", function()
    assert.equal("0:0", matching("gpu", "fp64", function(device)
      return device.maxComputeUnits > 20
    end))
  end)

  it("mean any of the types when they are bare type names", function()
    assert.equal("1:1 4:0", matching("CPU", "ACCELERATOR"))
    assert.equal("0:0 1:1 2:0", matching("GPU", "fp64", "CPU"))
    assert.equal(ALL, matching("CPU", "ALL"))
  end)

  it("may include nil, as from an argument that was not given", function()
    assert.equal("1:1", matching(nil, "cpu", nil))
  end)

  it("are refused at the caller's line when one is no filter", function()
    local _, message = pcall(function()
      matching(4)
    end)
    assert.matches("language_spec.lua:%d+: a filter is a selector string, a function or a value from", message)
  end)
end)

describe("a bad selector", function()
  for text, wanted in pairs {
    ["gpu, fp65"] = "at column 6, 'fp65': unknown term 'fp65'; did you mean 'fp64'?",
    ["discreet"] = "did you mean 'discrete'?",
    ["imageSuport"] = "did you mean 'imageSupport'?",
    ["nvidia"] = "did you mean 'vendor=nvidia'?",
    ["gpu fp64"] = "terms are joined by commas",
    ["gpu, maxSampler > 3, fp64"] = "'maxSampler > 3': unknown field 'maxSampler'; did you mean 'maxSamplers'?",
    ["memory>=4G"] = "did you mean 'mem'?",
    ["type=gpus"] = "did you mean 'gpu'?",
    ["localMemType=locl"] = "did you mean 'LOCAL'?",
    ["mem"] = "needs an operator and a value",
    ["mem>="] = "'mem>=': the value is missing",
    ["mem=>4G"] = "the operators are",
    ["mem>=4GHz"] = "'mem>=4GHz': expected a number",
    ["mem>=-1"] = "expected a number",
    ["version>=1."] = "expected a version",
    ["version>=new"] = "expected a version",
    ["available=maybe"] = "expected true or false",
    ["available>no"] = "has no order",
    ["pci=1"] = "expected an address",
    ["uuid=xyz"] = "expected hexadecimal digits",
    ["topologyAmd=1"] = "cannot be compared",
    ["gpu,"] = "at its end: expected a term",
    ["gpu||cpu"] = "at column 5, '|': expected a term",
    ["()"] = "at column 2, ')': expected a term",
    ["cpu|(gpu"] = "at column 5, '(gpu': this parenthesis is never closed",
    ["gpu)"] = "at column 4, ')': no parenthesis is open",
    ["name='rtx"] = "at column 6, ''rtx': this quote is never closed",
    ["name='rtx' 3060"] = "at column 12, '3060': expected ','",
    ["\27[2J\n"] = "'\\x1b[2J'",
  } do
    it(("%q is pointed at"):format(text), function()
      local filter, message = selector.parse(text)
      assert.is_nil(filter)
      assert.matches(wanted, message, 1, true)
    end)
  end

  it("raises at the caller's line", function()
    local _, message = pcall(function()
      workstation:select "gpuu"
    end)
    assert.matches("language_spec.lua:%d+: bad selector at column 1", message)
  end)

  it("is one past 4096 bytes", function()
    assert.equal("1:1", matching(("cpu,"):rep(1023) .. "cpu "))
    assert.matches("4097 bytes long, and the limit is 4096", select(2, selector.parse(("cpu,"):rep(1023) .. "cpu  ")))
  end)

  it("is one nested past 32 levels", function()
    assert.equal("1:1", matching(("!("):rep(32) .. "cpu" .. (")"):rep(32)))
    assert.matches("nested more than 32 deep", select(2, selector.parse(("("):rep(33) .. "cpu" .. (")"):rep(33))))
  end)
end)
