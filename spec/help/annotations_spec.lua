local annotations = require "clinfo.help.annotations"

local SOURCE = [[
---A thing.
---@class x.Thing: x.Base
---@field size { a: integer, b: string }[] its parts
---@field package hidden integer
---@field poke fun(self: x.Thing, how?: fun(a: integer, b: integer)): integer?, string? Pokes it.
local Thing = {}

---Joins them.
---More on that.
---@param first "a b"|"c" which one
---@param second? integer
---@return string joined both
function Thing:join(first,
    second)
end

---Makes one.
---`(a, [b])`
---@type fun(...): x.Thing
Thing.make = maker()

---Of no class.
function other.call() end
]]

describe("the reader of annotations", function()
  for ending, source in pairs { LF = SOURCE, CRLF = SOURCE:gsub("\n", "\r\n") } do
    it("finds a class's fields and functions, with lines that end in " .. ending, function()
      local classes = {}
      annotations.read(source, classes)
      local class = classes["x.Thing"]
      local size, poke, join, make = table.unpack(class.members)
      assert.same({ "A thing.", "x.Base", 4 }, { class.text, class.type, #class.members })
      assert.same({ "{ a: integer, b: string }[]", "its parts" }, { size.type, size.text })
      assert.same({ { name = "how", type = "fun(a: integer, b: integer)", isOptional = true, text = "" } },
        poke.parameters)
      assert.same({ true, "integer?, string?", "Pokes it." }, { poke.isMethod, poke.results[1].type, poke.text })
      assert.same({ "Joins them. More on that.", '"a b"|"c"', "which one", true },
        { join.text, join.parameters[1].type, join.parameters[1].text, join.parameters[2].isOptional })
      assert.same({ { name = "joined", type = "string", text = "both" } }, join.results)
      assert.same({ "Makes one.", "(a, [b])" }, { make.text, make.usage })
    end)
  end
end)
