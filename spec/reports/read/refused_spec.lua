local cl = require "clinfo"
local run = require "spec.support.run"
local saved = require "spec.support.saved"

local refusal, replace = saved.refusal, saved.replace

describe("a cut-off report", function()
  for _, form in ipairs(saved.FORMS) do
    local report = saved.sample(form)
    local whole = saved.describe(report).platforms

    -- What follows the last device may go; anything else must be missed.
    local function check(text, cause)
      local read, message = cl.parse(text)
      if read and read.gaps[1] then
        assert.equal("build", read.gaps[#read.gaps].kind, text:sub(-200))
      elseif read then
        assert.same(whole, read.description.platforms, text:sub(-200))
      else
        assert.truthy(message:find(cause), message)
      end
    end

    it(("in %s form is refused wherever its end is lost, but at the test kernel"):format(form), function()
      local cuts = form == "json" and "()[,}] [^,]*,[^,]*,[^,]*," or "()\n"
      for position in report:gmatch(cuts) do
        check(report:sub(1, position), "cut off")
      end
    end)

    it(("in %s form says so wherever its start is lost"):format(form), function()
      for position in report:gmatch(form == "json" and '(){ "CL' or "\n()[^\n]*\n[^\n]*\n[^\n]*\n") do
        local read, message = cl.parse(report:sub(position))
        if not read then
          assert.matches("start", message)
        elseif not read.gaps[1] then
          assert.same(whole, read.description.platforms, position)
        end
      end
    end)

    it(("in %s form is refused when it stops inside the last list of extensions"):format(form), function()
      local stop = report:match "^.*cl_khr_fp6()"
      assert.matches("cut off", refusal(report:sub(1, stop - 1)))
    end)
  end

  it("is refused when it is only what --prop chose", function()
    local excerpt = saved.render(saved.describe(saved.sample "json"), "raw", { properties = { "NAME" } })
    assert.matches("excerpt, as from %-%-prop", refusal(excerpt))
  end)

  it("is refused as a list whose last device is not marked as the last", function()
    assert.matches("cut off", refusal "Platform #0: A\n +-- Device #0: B\n")
  end)
end)

describe("a damaged report", function()
  local human, json = saved.sample "human", saved.sample "json"

  it("is refused when a label has lost a character", function()
    local message = refusal(replace(human, "Unified memory", "Unified emory"))
    assert.matches("damaged: line %d+ has lost characters: 'Unified emory for Host", message)
  end)

  it("is refused when a figure disagrees with its rounded form", function()
    assert.matches(
      "damaged: line %d+ .*'Global memory size",
      refusal((human:gsub("(Global memory size +)%d", "%1", 1)))
    )
    assert.matches("damaged: line %d+", refusal(replace(human, "0xc00000 (3.0.0)", "0xc0000 (3.0.0)")))
  end)

  it("is refused when a value is none of its kind", function()
    assert.matches("'Image support Ys'", refusal((human:gsub("(Image support +)Yes", "%1Ys", 1))))
    assert.matches("Max compute units", refusal((human:gsub("(Max compute units +)", "%199999999999999999999", 1))))
  end)

  it("is refused when two devices have run into one", function()
    local joined = human:gsub("\n  Device Extensions .-\n  Device Name [^\n]*", "", 1)
    assert.matches("damaged: line %d+ contradicts", refusal(joined))
  end)

  it("is refused when it has one platform too many, unless that is the NULL platform", function()
    assert.matches("announces 2 platform", refusal((human:gsub("(Number of platforms +)3", "%12"))))
  end)

  it("is refused when more was wrapped than its lists of extensions", function()
    local wrapped = human:gsub("(Device Extensions +%S+) ", "%1\n", 1)
    assert.matches("wrapped", refusal(replace(wrapped, "GeForce RTX", "GeForce\nRTX")))
    assert.matches("wrapped", refusal(replace(json, "CL_DEVICE_MAX_COMP", "CL_DEVICE_\nMAX_COMP")))
  end)

  it("is refused when it is two reports", function()
    assert.matches("more than one report: another begins on line", refusal(human .. human))
    assert.matches("more than one report", refusal(json .. "\n" .. json))
  end)

  it("names the property whose JSON value is of the wrong type", function()
    for _, value in ipairs { '"many"', "1.5", "[8]", "{}", "true", "18446744073709551616" } do
      local changed = json:gsub('(_MAX_COMPUTE_UNITS" : )%d+', "%1" .. value, 1)
      assert.matches("damaged: a device's CL_DEVICE_MAX_COMPUTE_UNITS", refusal(changed))
    end
  end)

  it("is refused when its JSON is broken or has another shape", function()
    assert.matches("damaged: line 1 has no valid JSON at 'ture", refusal(replace(json, "true", "ture")))
    assert.matches("damaged: .* without a name", refusal(replace(json, '"CL_DEVICE_NAME" :', '"CL_DEVICE_NAME"')))
    assert.matches("damaged: .* without a name", refusal '{"platforms": [{"CL_PLATFORM_NAME": "a", 1}]}')
    assert.matches('no list "devices"', refusal '{"platforms": [{}]}')
    assert.matches("2 platform%(s%) but devices for 1", refusal '{"platforms": [{}, {}], "devices": [{"online": []}]}')
  end)

  it("is quoted without its control characters", function()
    assert.matches("\\x07", refusal((human:gsub("(Max compute units +)", "%1\a", 1))), 1, true)
  end)
end)

describe("what is no report", function()
  it("gets a message that says what it is", function()
    local wide = saved.sample("human"):gsub(".", "%0\0")
    assert.matches("UTF%-16", refusal("\xFF\xFE" .. wide))
    assert.matches("UTF%-16", refusal(wide))
    assert.matches("UTF%-16", refusal("\xFE\xFF\0" .. wide))
    assert.matches("empty", refusal "")
    assert.matches("empty", refusal "\u{FEFF} \r\n")
    assert.matches("binary", refusal "\31\139\8\0\0\0\0\0")
    assert.matches("not a clinfo report", refusal "bash: clinfo: command not found\n")
    assert.matches("not a clinfo report", refusal '{"name": "a package", "version": "1.0"}')
  end)

  it("is named by cl.load, as is a folder or a missing file", function()
    local folder = run.tempdir()
    assert.same({ nil, folder .. ": Is a directory" }, { cl.load(folder) })
    assert.same({ nil, folder .. "/a: No such file or directory" }, { cl.load(folder .. "/a") })
    assert.same({ nil, folder .. "/b: the report is empty" }, { cl.load(run.write(folder .. "/b", "")) })
  end)

  it("raises if it is not even a string", function()
    assert.error_matches(cl.parse, "the report must be a string")
    assert.error_matches(cl.load, "the path must be a string")
  end)
end)

describe("the limits", function()
  it("admit 16 MiB and not a byte more, even of an endless file", function()
    local report = saved.sample "json"
    local padded = report .. (" "):rep((16 << 20) - #report)
    assert.truthy(cl.parse(padded))
    assert.matches("limit of 16 MiB", refusal(padded .. " "))
    assert.matches("limit of 16 MiB", select(2, cl.load "/dev/zero"))
  end)

  it("admit 64 levels of JSON and not one more", function()
    local function nested(depth)
      return '{"platforms": [], "x": ' .. ("["):rep(depth - 1) .. ("]"):rep(depth - 1) .. "}"
    end
    assert.truthy(cl.parse(nested(64)))
    assert.matches("limit of 64 levels", refusal(nested(65)))
    assert.matches("limit of 64 levels", refusal('{"platforms": ' .. ("["):rep(1000000)))
  end)
end)
