local manual = require "spec.support.manual"
local reference = require "spec.support.reference"
local run = require "spec.support.run"
local surface = require "spec.support.surface"
local tablex = require "pl.tablex"

local function sorted(set)
  local names = tablex.keys(set)
  table.sort(names)
  return names
end

local function functionsOf(objects)
  local names = {}
  for receiver, object in pairs(objects) do
    for _, name in ipairs(surface.functionsOf(object)) do
      names[reference.spell(receiver, name)] = true
    end
  end
  return names
end

describe("the manual's reference", function()
  local receivers, functions, text, documented

  lazy_setup(function()
    receivers, text = surface.receivers(), ""
    functions = functionsOf(receivers)
    for _, page in ipairs(manual.pages(run.root)) do
      -- That page names the calls of other libraries.
      text = text .. (page == "docs/migrating.md" and "" or run.read(page) .. "\n")
    end
    local getters = reference.gettersIn(run.read "docs/properties.md")
    documented = tablex.union(reference.namesIn(text), getters)
  end)
  lazy_teardown(function()
    receivers.context:release()
  end)

  local function undocumented(names)
    return sorted(tablex.difference(names, documented))
  end

  it("names every function and method on its own receiver", function()
    assert.equal("", table.concat(undocumented(functions), " "))
  end)

  it("is checked for every type of the core that can do more than be released", function()
    local unchecked = {}
    for name, class in pairs(require("clinfo.core").classes) do
      for method in pairs(receivers[name] and {} or class.methods) do
        unchecked[name] = method ~= "release" and method ~= "isReleased" or unchecked[name]
      end
    end
    assert.same({}, unchecked)
  end)

  it("does not cover a new method with its name as a word or on another receiver", function()
    local methods = require("clinfo.core").classes.queue.methods
    finally(function()
      methods.median, methods.deviation = nil, nil
    end)
    methods.median, methods.deviation = print, print
    assert.matches(" median ", text)
    assert.is_true(documented["info:deviation"])
    assert.same({ "queue:deviation", "queue:median" }, undocumented(functionsOf { queue = receivers.queue }))
  end)

  -- This also fails if the search for an object's functions overlooks one.
  it("names nothing that its receiver lacks", function()
    local invented = {}
    for spelling in pairs(documented) do
      local receiver, name = spelling:match "^(%w+).(.*)"
      if receivers[receiver] and not functions[spelling] then
        local isKnown, member = pcall(function()
          return receivers[receiver][name]
        end)
        invented[spelling] = not isKnown or type(member) == "function" or nil
      end
    end
    assert.equal("", table.concat(sorted(invented), " "))
  end)

  it("is read from inline code, and from first columns whose receiver is stated", function()
    local names = reference.namesIn [[
The word sum, `bare()`, `queue.dotted()` and queue:plain() do not count; `queue:a()` and `cl.CLVersion.parse` do.
Nor do `CL/cl.h` and `$env:NAME`.
```lua
queue:inBlock()
```
| method of `buffer` and `image` | result |
|---|---|
| `b(x \| y)`, `kernel.field`, `c` | `second()` |
| `d "text"` | |

| call | result |
|---|---|
| `unowned()` | |
]]
    local expected = "CLVersion.parse buffer:b buffer:d cl.CLVersion image:b image:d kernel:c queue:a"
    assert.equal(expected, table.concat(sorted(names), " "))
  end)
end)
