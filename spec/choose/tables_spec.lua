-- Holds every row and every pattern of the hardware tables to an example.
local architectures = require "clinfo.choose.hardware.architectures"
local cards = require "spec.support.cards"
local drivers = require "clinfo.choose.hardware.drivers"
local examples = require "spec.support.device_names"
local hardware = require "clinfo.choose.hardware"
local names = require "clinfo.choose.hardware.names"
local products = require "clinfo.choose.hardware.products"
local published = require("spec.support.vendor_figures").named
local vendors = require "clinfo.choose.hardware.vendors"

-- The patterns that match no text of their own row. `textsOf` has the texts that lead to each row.
local function unmatched(rows, textsOf)
  local patterns = {}
  for _, row in ipairs(rows) do
    for _, pattern in ipairs(row) do
      local isMatched = false
      for _, text in ipairs(textsOf[row] or {}) do
        isMatched = isMatched or names.occur(names.plain(text), { pattern })
      end
      patterns[#patterns + 1] = not isMatched and pattern or nil
    end
  end
  return patterns
end

local function file(textsOf, row, text)
  textsOf[row] = textsOf[row] or {}
  table.insert(textsOf[row], text)
end

local function answersFor(example)
  local query, major, minor = example:match "^(%l+)_(%d+)%.(%d+)$"
  major, minor = tonumber(major), tonumber(minor)
  if query == "sm" then
    return { capability = { major, minor } }
  elseif query == "ip" then
    return { CL_DEVICE_IP_VERSION_INTEL = major << 22 | minor << 14 }
  elseif query == "gfxip" then
    return { CL_DEVICE_GFXIP_MAJOR_AMD = major, CL_DEVICE_GFXIP_MINOR_AMD = minor }
  end
  return { name = example }
end

local function gpu(vendor, ...)
  return cards.object(cards.other(cards.device({ vendor = vendor }, ...)))
end

describe("every pattern has an example, which is recognised,", function()
  for vendor, rows in pairs(architectures.gpus) do
    it("among the GPUs of " .. vendor, function()
      local textsOf = {}
      for _, group in ipairs(examples.gpus[vendor]) do
        for _, example in ipairs { table.unpack(group, 3) } do
          local device = gpu(vendor, answersFor(example))
          local lanes = select(2, device:getPeakFlops()):match " x (%d+) lanes"
          assert.same({ group[1], group[2] }, { device.architecture or false, tonumber(lanes) }, example)
          file(textsOf, hardware.architecture(device), example)
        end
      end
      assert.same({}, unmatched(rows, textsOf))
    end)
  end

  it("among the CPUs", function()
    local textsOf = {}
    for _, group in ipairs(examples.cpus) do
      for _, example in ipairs { table.unpack(group, 4) } do
        local device = cards.object(cards.pocl(cards.cpu { name = example, units = 20 }))
        local expected = ("^%d cores x %d lanes"):format(20 // group[3], group[2])
        assert.equal(group[1], device.architecture, example)
        assert.matches(expected, select(2, device:getPeakFlops()), nil, false, example)
        file(textsOf, hardware.architecture(device), (example:gsub(" PRO ", " ")))
      end
    end
    assert.same({}, unmatched(architectures.cpus, textsOf))
  end)

  local driverRows = {}
  for _, rows in ipairs(drivers.tables) do
    table.move(rows, 1, #rows, #driverRows + 1, driverRows)
  end
  for what, rows in pairs {
    professional = { architectures.professional },
    types = architectures.types,
    vendors = vendors.rows,
    drivers = driverRows,
  } do
    it("in the table of " .. what, function()
      local textsOf = {}
      for name, texts in pairs(examples[what]) do
        for _, text in ipairs(texts) do
          local row = assert(names.lookUp(rows, text), text)
          assert.equal(name, row.name or "", text)
          file(textsOf, row, text)
        end
      end
      assert.same({}, unmatched(rows, textsOf))
    end)
  end

  it("by a check that finds one with none, and one that only another row's example matches", function()
    local rows = { { "rtx 30", "rtx 99" }, { "rtx" } }
    assert.same({ "rtx 99", "rtx" }, unmatched(rows, { [rows[1]] = { "GeForce RTX 3060" } }))
  end)
end)

describe("a known product is within 15% of its published figure, whatever its driver says:", function()
  local function gigaflops(...)
    return gpu(...):getPeakFlops() / 1e9
  end

  -- Each row of the vendor's products, with the name and the figure of its example.
  local function examplesOf(vendor)
    local found = {}
    for name, figure in published[vendor]:gmatch "(%w[^\n;=]-) = (%d+)" do
      local plain, longest = names.plain(name):gsub("%W+", " "), ""
      for key in pairs(products.byVendor[vendor]) do
        longest = #key > #longest and names.occur(plain, { key .. ">" }) and key or longest
      end
      found[longest] = { name = name, figure = tonumber(figure) }
    end
    return found
  end

  for vendor, known in pairs(products.byVendor) do
    it("each of " .. vendor, function()
      local found = examplesOf(vendor)
      assert.is_nil(found[""])
      for key, product in pairs(known) do
        local example = assert(found[key], key)
        local units, clock = product[1], product[2]
        for _, said in ipairs { { units, clock }, { 9999, 1 }, { units * 2, 100 }, { 0, clock * 2 }, { 1, 300 } } do
          local flops = gigaflops(vendor, { name = example.name, units = said[1], clock = said[2] })
          assert.near(example.figure, flops, example.figure * 0.15, example.name)
        end
      end
    end)
  end

  it("each that only the name of AMD's chip and its unit count tell", function()
    local found = examplesOf "AMD"
    for _, chip in ipairs(products.chips) do
      for _, name in ipairs(chip) do
        for place, key in ipairs(chip.products) do
          local figure, units = found[key].figure, products.byVendor.AMD[key][1]
          assert.near(figure, gigaflops("AMD", { name = name, units = units, clock = 100 }), figure * 0.15, key)
          if place == 1 then
            assert.near(figure, gigaflops("AMD", { name = name, units = 999, clock = 0 }), figure * 0.15, key)
          end
        end
      end
    end
  end)
end)
