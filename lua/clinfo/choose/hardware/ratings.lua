-- Finds which product of the table a GPU is, and so what its maker states of it.
local names = require "clinfo.choose.hardware.names"
local products = require "clinfo.choose.hardware.products"
local vendors = require "clinfo.choose.hardware.vendors"

local ratings = {}

---What a GPU's unit count and clock are held against.
---@class clinfo.Rating
---@field units integer
---@field clock integer
---@field fewest number a count below this cannot be true
---@field most number nor one above this
---@field slowest number? the lowest full clock, where `clock` is this very product's and not just typical

-- One name covers versions with a few more units, or with a good many fewer.
local FEWEST, MOST = 0.6, 1.25

-- How far a maker's own boards stay below the stated clock.
local SLOWEST = 0.88

local LONGEST_KEY = 4

-- After a known name, each of these words makes it that of another product.
local QUALIFIERS = {
  ti = true, super = true, xt = true, xtx = true, gre = true, pro = true, max = true, ultra = true,
  laptop = true, mobile = true,
}

-- What shows that a text names one of AMD's products, known or not.
local PRODUCT_NAMES = { "rx ?%d", "pro [a-z]* ?%d", "firepro" }

---A name from the system's list of PCI ids is of several products: "Navi 21 [Radeon RX 6800/6800 XT / 6900 XT]".
---@param text string?
---@return string
local function singleName(text)
  local plain = names.plain(text)
  return plain:find "^[^(]*/" and "" or plain
end

---@param known table<string, clinfo.Product>
---@param plain string
---@return clinfo.Product?
local function productIn(known, plain)
  local words = {}
  for word in plain:gmatch "[a-z0-9]+" do
    words[#words + 1] = word
  end
  for first = 1, #words do
    for last = math.min(first + LONGEST_KEY - 1, #words), first, -1 do
      local product = known[table.concat(words, " ", first, last)]
      if product and not QUALIFIERS[words[last + 1]] and not QUALIFIERS[words[last + 2]] then
        return product
      end
    end
  end
  return nil
end

---@param product clinfo.Product
---@return clinfo.Rating
local function ofProduct(product)
  local units, clock = product[1], product[2]
  local fewest, slowest = product.fewest or units * FEWEST, product.slowest or clock * SLOWEST
  return { units = units, clock = clock, fewest = fewest, most = units * MOST, slowest = slowest }
end

---No count is too low for a chip, since users make ROCm give a small chip the name of a large one.
---@param keys string[] the products made of the chip
---@param counts integer[] what the driver's count may mean, the likelier first
---@param isUnlisted boolean the device is some other product, whose clock may differ
---@return clinfo.Rating
local function ofChip(keys, counts, isUnlisted)
  local known, byUnits, largest = products.byVendor.AMD, {}, 0
  for _, key in ipairs(keys) do
    byUnits[known[key][1]], largest = known[key], math.max(largest, known[key][1])
  end
  local product = byUnits[counts[1]] or byUnits[counts[2]]
  local rating = ofProduct(product or known[keys[1]])
  rating.fewest, rating.most = product and rating.fewest or 1, largest * MOST
  if isUnlisted or not product then
    rating.slowest = nil
  end
  return rating
end

---@param device clinfo.Device a GPU
---@param counts integer[] what the driver's count may mean, the likelier first
---@return clinfo.Rating?
function ratings.of(device, counts)
  local vendor, name, board = vendors.of(device), singleName(device.name), singleName(device.boardNameAmd)
  local known = products.byVendor[vendor]
  local product = known and (productIn(known, board) or productIn(known, name))
  if product then
    return ofProduct(product)
  end
  local chip = vendor == "AMD" and names.lookUp(products.chips, device.name)
  return chip and ofChip(chip.products, counts, names.occur(name .. " " .. board, PRODUCT_NAMES)) or nil
end

return ratings
