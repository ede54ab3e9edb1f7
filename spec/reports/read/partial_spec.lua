-- Reports that are only partly there, or stand among other text.
local cl = require "clinfo"
local command = require "spec.support.command"
local fake = require "spec.support.fake"
local machines = require "spec.support.fake_machines"
local run = require "spec.support.run"
local saved = require "spec.support.saved"

local EXTENSIONS = "cl_khr_global_int32_base_atomics cl_khr_local_int32_base_atomics cl_khr_byte_addressable_store "
  .. "cl_khr_int64_extended_atomics cl_khr_3d_image_writes cl_khr_gl_sharing cl_khr_fp16 cl_khr_fp64"

local function gpu(version, name, units)
  return fake.device(version, {
    CL_DEVICE_NAME = name,
    CL_DEVICE_TYPE = 4,
    CL_DEVICE_MAX_COMPUTE_UNITS = units,
    CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 32,
  })
end

-- The best device of the first platform is its second.
local function render(form)
  local devices = { gpu("2.0", "Ant", 8), gpu("2.0", "Bee", 64) }
  local first = fake.platform("2.0", { CL_PLATFORM_NAME = "Acme", devices = devices })
  local second = fake.platform("2.0", { CL_PLATFORM_NAME = "Zenith", devices = { gpu("2.0", "Cat", 2) } })
  return saved.render({ platforms = { first, second } }, form)
end

local REPORTS = { human = render "human", raw = render "raw", amd = render "amd", json = render "json" }
local HUMAN = REPORTS.human

local ROCMINFO = [[

$ rocminfo
==========
HSA Agents
==========
  Name:                    Some CPU
  Uuid:                    CPU-XX
  Marketing Name:          Some CPU
  Feature:                 None specified
  Profile:                 FULL_PROFILE
  Float Round Mode:        NEAR
  Node:                    0
  Device Type:             CPU
  Cache Info:
    L1:                      32768(0x8000) KB
]]

-- Up to where the test kernel is built for the second device.
local function stopped(form)
  local probe = ({ human = "Preferred work group size multiple", amd = "Kernel Preferred" })[form] or "CL_KERNEL_PREF"
  local report = REPORTS[form]
  local position = report:find(probe, report:find(probe, 1, true) + 1, true)
  return report:sub(1, position):match(form == "json" and "^(.*)," or "^(.*\n)")
end

local function summary(machine)
  local words = {}
  for position, gap in ipairs(machine.gaps) do
    words[position] = gap.kind .. (gap.address and " " .. gap.address or "")
  end
  return table.concat(words, ", ")
end

local function parse(text)
  return assert(cl.parse(text))
end

describe("text around a report", function()
  for form, report in pairs(REPORTS) do
    it(("does no harm in %s form"):format(form), function()
      for _, before in ipairs {
        "It used to say `Number of platforms:   0`, and now:\n\n",
        "It used to say `Number of platforms   0`\n",
        "Number of platforms:  1\n\n  Index:  0\n  Name:  Other\n  Vendor:  Tool\n$ clinfo\n",
        '{ "pools": [], "devices": [0, 1], "platforms": ["linux"] }\n',
      } do
        assert.same(saved.describe(report), saved.describe(before .. report), before)
      end
      for _, after in ipairs { ROCMINFO, "\nSo why is it\n> Max compute units  99\n> Max clock frequency  1MHz\n" } do
        assert.same(saved.describe(report), saved.describe(report .. after), after)
      end
    end)
  end

  it("is named if it is a lesser report", function()
    for _, text in ipairs { "Number of platforms  0\nNow:\n" .. HUMAN, HUMAN .. "Before:\n" .. stopped "human" } do
      local machine = parse(text)
      assert.same({ "Bee", "other-report" }, { machine:select().name, summary(machine) })
    end
  end)

  it("is named if it is another report without its first line, in any form", function()
    for form, report in pairs(REPORTS) do
      for _, other in ipairs { "human", "raw", "amd" } do
        local headless = REPORTS[other]:match "\n(.*)"
        assert.equal("other-report", summary(parse(headless .. "\nAnd mine:\n" .. report)), form .. other)
        assert.equal("other-report", summary(parse(report .. "\nAnd mine:\n" .. headless)), form .. other)
      end
    end
  end)

  it("adds no devices to a report without its first line that it quotes", function()
    for _, form in ipairs { "human", "raw", "amd" } do
      local headless = REPORTS[form]:match "\n(.*)"
      local machine = parse(headless .. "\nYou wrote:\n" .. headless:gsub("[^\n]+", "> %0"))
      assert.same({ 2, 3, "other-report" }, { #machine:listCLPlatforms(), #machine:listCLDevices(), summary(machine) })
    end
  end)

  it("gives no device to a last platform that has none", function()
    local report = saved.render({ platforms = { fake.platform("2.0", { devices = {} }) } }, "amd")
    assert.same(saved.describe(report), saved.describe(report .. "\nName: Bob\nVersion: 3\n"))
  end)

  it("lends nothing to a device that lacks lines", function()
    local device = parse(stopped "amd" .. "^C\n" .. ROCMINFO):listCLDevices()[2]
    assert.same({ 64 }, { device.maxComputeUnits, device.name, device.profile })
  end)
end)

describe("a report that stops at the test kernel", function()
  for form in pairs(REPORTS) do
    it(("in %s form gives the devices before, and blames the driver"):format(form), function()
      for _, lastWords in ipairs { "", "^C\n", "LLVM ERROR: out of luck\nAborted (core dumped)\n```\nAny idea?\n" } do
        local machine = parse(stopped(form) .. lastWords)
        assert.equal("Ant", machine:select().name)
        assert.matches("devices 1, build 0:1$", summary(machine))
        local findings = cl.doctor { machine = machine }
        assert.same({ "cannot-build", "fault" }, { findings[1].kind, findings[1].severity })
        assert.equal("note", findings[2].severity)
        assert.matches("^device 0:1 .*died or hung building a kernel", findings[1].message)
        assert.not_matches("has no device", tostring(findings))
      end
    end)
  end

  it("may end in the label of the kernel's line, as in older versions", function()
    for _, value in ipairs { "", "   ^C", "   Segmentation fault\n" } do
      assert.matches("build 0:1$", summary(parse(stopped "human" .. "  Preferred work group size multiple" .. value)))
    end
  end)

  it("is the same after a save", function()
    local machine, path = parse(stopped "human"), run.tempdir() .. "/saved.json"
    assert(machine:save(path))
    local again = assert(cl.load(path))
    assert.same(machine.gaps, again.gaps)
    assert.equal(tostring(cl.doctor { machine = machine }), tostring(cl.doctor { machine = again }))
  end)

  it("warns a script that chooses", function()
    local path = run.write(run.tempdir() .. "/report", stopped "human")
    local result = run.script(('warn "@on"; print(cl.load(%q):select().name)'):format(path))
    assert.equal("Ant\n", result.stdout)
    assert.matches("warning: clinfo: .*died or hung building a kernel for device 0:1 %(Bee%)", result.stderr)
  end)

  it("gets a warning from each action of the command", function()
    local folder = run.tempdir()
    local path, whole = run.write(folder .. "/partial", stopped "human"), run.write(folder .. "/whole", HUMAN)
    for arguments, status in pairs { ["--select gpu"] = 0, ["--rank"] = 0, ["--doctor"] = 1, ["--raw"] = 0 } do
      local result = command.run(arguments .. " --from " .. path)
      assert.equal(status, result.status, result.stderr)
      assert.matches("lua%-clinfo: [^\n]*partial: the report stops where", result.stderr)
    end
    assert.matches("partial: the report lacks the devices of platform 1", command.run({ "--diff", whole, path }).stderr)
  end)

  it("loses no device in a comparison", function()
    for _, form in ipairs { "human", "amd" } do
      local changes = cl.diff(parse(REPORTS[form]), parse(stopped(form)))
      for _, change in ipairs(changes) do
        assert.equal("CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", change.property)
      end
      assert.matches("\n%? new: the report lacks the devices of platform 1 %(Zenith%)", tostring(changes))
    end
  end)
end)

describe("a report that a crash ends elsewhere", function()
  it("is a fault to the doctor, and no sign of an empty platform", function()
    for _, pattern in ipairs { "^(.-\n)", "^(.-)Number of devices", "^(.-)  Max clock" } do
      local findings = cl.doctor { machine = parse(HUMAN:match(pattern) .. "Segmentation fault (core dumped)\n") }
      assert.same({ "crash", "partial-report" }, { findings[1].kind, findings[2].kind })
    end
  end)
end)

describe("a report without its start", function()
  for _, form in ipairs { "human", "raw", "amd" } do
    it(("in %s form is whole without its first line"):format(form), function()
      assert.same(saved.describe(REPORTS[form]), saved.describe(REPORTS[form]:match "\n(.*)"))
    end)
  end

  it("keeps its addresses while it names every platform above its devices", function()
    local machine = parse(HUMAN:match "Zenith\n(.*)")
    assert.same({ "0:1", "properties 0" }, { machine:select().address, summary(machine) })
  end)

  it("says that its addresses may be wrong once devices are lost", function()
    local machine = parse(HUMAN:match "\n(  Device Name +Bee.*)")
    assert.equal("Bee", machine:select().name)
    assert.matches("addresses wrong", tostring(machine))
  end)
end)

describe("an abridged report", function()
  for _, mark in ipairs { "....", "[\u{2026}]", "--- snip ---", "<40 lines omitted>" } do
    it(("with '%s' at the test kernel is not taken for a driver's death"):format(mark), function()
      for _, after in ipairs { "", "\n\nNULL platform behavior\n" } do
        local machine = parse(stopped "human" .. mark .. after)
        assert.same({ "Bee", "properties 0:1, devices 1" }, { machine:select().name, summary(machine) })
        assert.is_nil(machine:select().globalMemSize)
      end
    end)
  end

  it("names the lines that choosing needs", function()
    local machine = parse((HUMAN:gsub("  Max clock frequency[^\n]*\n", "", 1)))
    assert.equal("the report lacks 'Max clock frequency' of device 0:0 (Ant)", machine.gaps[1].message)
  end)

  it("has no value for a list that is not whole", function()
    for _, mark in ipairs { " ...", "...", " [\u{2026}]", " ... cl_khr_fp64", ">" } do
      local machine = parse((HUMAN:gsub("(Device Extensions +)[^\n]*", "%1cl_khr_icd" .. mark, 1)))
      assert.same({ "properties 0:0" }, { summary(machine), machine:listCLDevices()[1].extensions })
    end
    local machine = parse((HUMAN:gsub("  Round to zero[^\n]*\n", "", 1)))
    assert.equal("properties 0:0", summary(machine))
  end)

  it("does not give one device the lines of another", function()
    local machine = parse((HUMAN:gsub("  Max work item dim.-Bee.-(  Global memory size)", "...\n%1", 1)))
    assert.equal("properties 0:0, devices 0", summary(machine))
    assert.same({ 8 }, { machine:listCLDevices()[1].maxComputeUnits, machine:listCLDevices()[1].globalMemSize })
  end)

  it("says that it lacks offline devices", function()
    local report = saved.render(machines.amd(), "human", { offline = true })
    for _, pattern in ipairs { "^.-Number of off[^\n]*\n", "^.*\n  Max clock[^\n]*\n" } do
      assert.matches("lacks offline devices", tostring(parse(report:match(pattern) .. "```\nAny idea?\n")))
    end
  end)

  it("has no list of extensions with versions if it stops inside it", function()
    local report = saved.render(machines.khronos(), "human")
    local machine = parse(report:match "^.*Device Extensions with Version[^\n]*\n" .. "```\nAny idea?\n")
    local devices = machine:listCLDevices()
    assert.same({ "properties" }, { summary(machine), devices[#devices].extensionsWithVersion })
  end)

  it("by grep has each device once", function()
    local kept = {}
    for line in (HUMAN .. "  Platform Name  Acme\n  Device Name  Ant\n"):gmatch "[^\n]+" do
      kept[#kept + 1] = (line:find " Name " or line:find "Device Type" or line:find "compute units") and line or nil
    end
    local machine = parse(table.concat(kept, "\n"))
    assert.same({ 3, "0:1" }, { #machine:listCLDevices(), machine:select().address })
  end)
end)

describe("a report with clipped lines", function()
  local function clipped(version, form, width)
    local device, versioned = gpu(version, "Ant", 8), {}
    for name in EXTENSIONS:gmatch "%S+" do
      versioned[#versioned + 1] = { name = name, version = 1 << 22 }
    end
    device.CL_DEVICE_EXTENSIONS = EXTENSIONS
    device.CL_DEVICE_EXTENSIONS_WITH_VERSION = version == "3.0" and versioned or nil
    local report = saved.render({ platforms = { fake.platform(version, { devices = { device } }) } }, form)
    return cl.parse((report:gsub("[^\n]+", function(line)
      return line:sub(1, width)
    end)))
  end

  it("has the right extensions at any width, from the list with versions, or says that it was clipped", function()
    local mended = 0
    for width = 80, 250 do
      local machine, message = clipped("3.0", "human", width)
      if machine then
        mended = mended + 1
        assert.equal(EXTENSIONS, machine.description.platforms[1].devices[1].CL_DEVICE_EXTENSIONS, width)
      else
        assert.matches("clipped", message)
      end
    end
    assert.truthy(mended > 100)
  end)

  it("has a gap if its only list stops after a name, in the same column as another line", function()
    local device = gpu("1.2", ("Long name "):rep(30), 8)
    device.CL_DEVICE_EXTENSIONS = EXTENSIONS
    local report = saved.render({ platforms = { fake.platform("1.2", { devices = { device } }) } }, "human")
    local width = #report:match "\n(  Device Extensions [^\n]*_store)"
    local machine = parse((report:gsub("(" .. ("[^\n]"):rep(width) .. ")[^\n]+", "%1")))
    assert.same({ "", "properties 0:0" }, { summary(parse(report)), summary(machine) })
    assert.matches("seem clipped", machine.gaps[1].message)
  end)

  it("is refused if its only list stops inside a name", function()
    for _, form in ipairs { "human", "raw", "amd" } do
      assert.matches("clipped", select(2, clipped("1.2", form, 135)))
    end
  end)
end)
