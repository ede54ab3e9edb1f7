local cards = require "spec.support.cards"
local fleet = require "clinfo.choose.rank.fleet"
local rankTable = require "clinfo.choose.rank.table"
local surveys = require "clinfo.choose.rank.surveys"

local desktop = cards.machine(
  cards.intel(cards.cpu { name = "Core i7-8750H" }, cards.uhd { name = "UHD Graphics 630" }),
  cards.cuda(cards.geforce { name = "RTX 3060", bus = 1 }),
  cards.pocl(cards.geforce { bus = 1 }),
  cards.clover()
)
local server = cards.machine(cards.rocm(cards.radeon()))

local function summarize(members, ...)
  local summaries = {}
  for position, member in ipairs(members) do
    summaries[position] = fleet.summarize(surveys.take(member.machine, surveys.request(...)), member.label)
  end
  return summaries
end

local function search(members, ...)
  local found = fleet.search()
  for _, member in ipairs(members) do
    found:add(surveys.take(member.machine, surveys.request(...)), member.label)
  end
  return found
end

local function render(machine, ...)
  return rankTable.format(summarize({ { machine = machine } }, ...)) .. "\n"
end

describe("the table of a ranking", function()
  it("is aligned, with a bar for each estimate and a reason for each row", function()
    local text = render(desktop, "gpu")
    assert.equal(
      [[
#  Device      Estimate                    Name
1  1:0     12.7 TFLOP/s  ████████████████  RTX 3060 (NVIDIA CUDA)
     discrete GPU under its vendor's driver (weight 3)
     28 units x 128 lanes x 2 x 1777 MHz (Ampere)
     the same card is also 2:0: discrete GPU under PoCL, a generic driver (weight 2.4)
2  0:1      422 GFLOP/s  ▋                 UHD Graphics 630 (Intel(R) OpenCL)
     integrated GPU under its vendor's driver
     24 units x 8 lanes x 2 x 1100 MHz (Gen7 to Gen11)
-  0:0      turned down                    Core i7-8750H (Intel(R) OpenCL)
     fails gpu (its type is CPU)
-                                          platform 3 (Clover) has no device
]],
      text
    )
  end)

  it("is how a ranking prints, and an entry prints as one line", function()
    local ranking = desktop:rank "gpu"
    assert.equal(render(desktop, "gpu"), tostring(ranking) .. "\n")
    assert.equal("1:0 RTX 3060 (NVIDIA CUDA), 12.7 TFLOP/s: " .. ranking[1].reason, tostring(ranking[1]))
  end)

  it("tells when there is no driver", function()
    assert.matches("no OpenCL driver is registered", render(cards.machine()))
  end)

  it("has no bar when every estimate is 0", function()
    local text = render(cards.machine(cards.intel(cards.uhd { extensions = "" })), { precision = "double" })
    assert.matches("0:0 +0 FLOP/s  Intel", text)
  end)

  it("differs by its colour alone when asked for that", function()
    local coloured = rankTable.format(summarize({ { machine = desktop } }, "gpu"), true) .. "\n"
    assert.matches("\27%[32m1  1:0", coloured)
    assert.equal(render(desktop, "gpu"), (coloured:gsub("\27%[%d+m", "")))
  end)

  it("lets no control character or stray byte through", function()
    local odd = "\27[2J\r\n\255\u{9B}"
    local platform, empty = cards.other(cards.cpu { name = odd, vendor = odd }, cards.uhd { name = odd }), cards.other()
    platform.CL_PLATFORM_NAME, empty.CL_PLATFORM_NAME = odd, odd
    local members = { { machine = cards.machine(platform, empty), label = odd } }
    for _, text in ipairs {
      rankTable.format(summarize(members, "vendor=intel")),
      search(members, "vendor=" .. odd, "custom").failures[1],
      tostring(members[1].machine:rank()[1]),
    } do
      assert.is_truthy(utf8.len(text))
      assert.not_matches("[\27\r\x9B]", text:gsub("[\xE0-\xEF]..", ""), nil)
    end
  end)
end)

describe("a fleet", function()
  local members = {
    { machine = server, label = "café" },
    { machine = desktop, label = "desktop.txt" },
    { machine = server, label = "a twin" },
  }

  it("is ranked as one, equal cards in the order of their machines", function()
    local rows = rankTable.format(summarize(members, "discrete")):gsub("\n  [^\n]*", "")
    assert.matches("^#  Machine      Device .*\n1  desktop.txt  1:0 .*\n2  café         0:0 .*\n3  a twin  ", rows)
  end)

  it("gives its best device with the machine's label", function()
    local best, radeon = search(members).best, search(members, "vendor=amd").best
    assert.same({ desktop:select().address, "desktop.txt" }, { best.address, best.file })
    assert.same({ server:select().name, "café" }, { radeon.name, radeon.file })
  end)

  it("keeps no machine", function()
    local kept = setmetatable({}, { __mode = "k" })
    local function member()
      local machine = cards.machine(cards.intel(cards.cpu(), cards.uhd()))
      kept[machine], kept[machine.description], kept[machine:select()] = true, true, true
      return { { machine = machine } }
    end
    local summaries, found = summarize(member(), "gpu"), search(member(), "gpu")
    collectgarbage()
    assert.is_nil(next(kept))
    assert.same(summaries[1].cards[1], found.best)
  end)

  it("gives each machine's reasons when none has a device", function()
    local found = search(members, "custom")
    local message = table.concat(found.failures, "\n")
    assert.is_nil(found.best)
    assert.matches("^café: no OpenCL device matches 'custom'.*\ndesktop.txt: no .*\na twin: no ", message)
  end)
end)
