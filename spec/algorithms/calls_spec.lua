local cl = require "clinfo"
local compute = require "spec.support.compute"
local drivers = require "spec.support.drivers"

describe("an algorithm", function()
  local context, queue, x, bytes
  setup(function()
    context, queue = compute.open()
  end)
  teardown(function()
    context:release()
  end)
  before_each(function()
    x, bytes = context:createBuffer("float", { 3, 1, 2 }), context:createBuffer("uchar", { 200, 59, 100 })
  end)

  local function list(buffer)
    return queue:read(buffer):toTable()
  end

  local function refuses(texts, name, ...)
    compute.raises(texts, queue[name], queue, ...)
    assert.same({ 3, 1, 2 }, list(x))
  end

  it("gives an expression's own type, with floats unless a double takes part", function()
    local sums = queue:map("b + b", { b = bytes })
    assert.same({ "int", { 400, 118, 200 } }, { sums.type, list(sums) })
    assert.equal("float", queue:map("0.1 * x * M_PI + a", { x = x, a = 0.5 }).type)
    assert.equal(3 << 40, queue:sum("big + i - 1", { x = x, big = 1 << 40 }))
    assert.equal(0.1 + 0.2, list(queue:map("0.1 + a", { a = 0.2 }, context:createBuffer("double", 1)))[1])
    assert.same({ 4, 1, 3 }, list(queue:map("x * a", { x = x, a = cl.scalar("float", 1.5) }, "short")))
  end)

  it("calls functions on each element, whether or not the expression suits vectors", function()
    local values = queue:map("-i", {}, context:createBuffer("float", 37))
    for text, expected in pairs {
      ["a / 2 * sin(x) + pow(x, 2) / 1e3 + fmax(-9.5, x)"] = function(v)
        return math.sin(v) + v ^ 2 / 1e3 + math.max(-9.5, v)
      end,
      ["sin(x) + (x < -a) + i"] = function(v)
        return math.sin(v) + (v < -3 and 1 or 0) - v
      end,
    } do
      for position, got in ipairs(list(queue:map(text, { x = values, a = 3 }))) do
        assert.near(expected(1 - position), got, 1e-5)
      end
    end
  end)

  it("takes comments, character literals, and names that its kernels use too", function()
    local condition = "x == ';' // a semicolon\r\n  || x > T /* or large */ + GROUP + count"
    assert.same({ 200, 59 }, list(queue:filter(bytes, condition, { T = 50, GROUP = 50, count = 50 })))
  end)

  it("builds nothing when only a number changes", function()
    assert.same({ 3, 2 }, list(queue:filter(x, "x > limit", { limit = 1.5 })))
    collectgarbage()
    local programs = #context:getPrograms()
    assert.same({ 3 }, list(context:createCommandQueue():filter(x, "x > limit", { limit = 2.5 })))
    assert.equal(programs, #context:getPrograms())
  end)

  it("builds again what the script has released", function()
    assert.same({ 1, 2 }, list(queue:histogram(x, 2, 0, 4)))
    for _, made in ipairs { context:getPrograms(), context:getMemoryObjects() } do
      for _, each in ipairs(made) do
        each:release()
      end
    end
    assert.same({ 1, 2 }, list(queue:histogram(context:createBuffer("float", { 3, 1, 2 }), 2, 0, 4)))
  end)

  it("stays inside a sub-buffer", function()
    local whole = queue:map("-i", {}, context:createBuffer("float", 2052))
    local part = queue:scan(queue:sort(whole:createSubBuffer(1024, 3)), { out = whole:createSubBuffer(1024, 3) })
    assert.same({ -1023, -1026, -2051, -3075, -1027 }, queue:read(whole, nil, 1023, 5):toTable())
    assert.equal(-6152, queue:sum(part))
    refuses("overlap in part", "scan", whole:createSubBuffer(0, 1028), { out = whole:createSubBuffer(1024, 1028) })
  end)

  it("keeps its order on an out-of-order queue", function()
    local unordered = context:createCommandQueue { outOfOrder = true }
    local values = unordered:map("-i", {}, context:createBuffer("float", 200000))
    local kept = unordered:filter(unordered:sort(values), "x > limit", { limit = -2.5 })
    assert.same({ -2, -3, -3 }, unordered:read(unordered:scan(kept)):toTable())
  end)

  it("blames an expression that does not compile, and no generated source", function()
    for _, call in ipairs {
      { "map", "x +* 2", { x = x }, x },
      { "sum", "x +* 2", { x = x } },
      { "filter", x, "x +* 2" },
      { "scan", x, { operator = "a +* 2", out = x } },
    } do
      refuses({ "+* 2' does not compile: ", "pointer" }, table.unpack(call))
      local message = select(2, pcall(queue[call[1]], queue, table.unpack(call, 2)))
      assert.not_matches(":%d+:%d+", message)
      assert.not_matches("clinfo_", message)
    end
    refuses("unknown variable 'limit' (it may use x, limt, i)", "filter", x, "x > limit", { limt = 1 })
    refuses("does not compile", "filter", x, "x = 1")
    refuses("does not compile", "map", "(float2)(x, x)", { x = x })
  end)

  it("refuses text that is not one expression", function()
    for text, problem in pairs {
      ["x); } kernel void k() { (0"] = "must be one expression, but has ';'",
      ["x) + (x"] = "closes a parenthesis",
      ["sin(x"] = "leaves a parenthesis open",
      ["x /* open"] = "but has '/*'",
      ["x\n#define T int"] = "but has '#'",
      [" // nothing"] = "is empty",
      [("("):rep(101) .. "x" .. (")"):rep(101)] = "nested more than 100 deep",
      [("x+"):rep(1000) .. "x"] = "longer than 2000 characters",
    } do
      refuses(problem, "map", text, { x = x }, x)
    end
  end)

  it("names what is Lua's, or was pasted from a document", function()
    refuses("'//', which starts a comment", "map", "i // 2", {}, x)
    refuses("'//', which starts a comment", "map", "(i + 1)//n + x", { x = x, n = 2 }, x)
    refuses("Lua's 'and', which is '&&'", "map", "x > 1 and x < 3", { x = x })
    refuses("Lua's '~=', which is '!='", "map", "x ~= 1", { x = x })
    refuses("the character U+00D7", "map", "x \u{D7} 2", { x = x })
    -- Some compilers take a no-break space for a space.
    local compiles, outcome = pcall(queue.map, queue, "x\u{A0}* 2", { x = x })
    assert.same(compiles and { 6, 2, 4 } or "U+00A0", compiles and list(outcome) or outcome:match "U%+%x+")
  end)

  it("gives its own result after giving up behind a user event", function()
    local blocker = context:createUserEvent()
    assert.equal(6, queue:sum(x))
    queue:putWaitForEvents { blocker }
    local counts = queue:histogram(x, 2, 0, 4)
    compute.raises("a user event in this context is not set", queue.sum, queue, x)
    blocker:setComplete()
    assert.equal(9, queue:sum(context:createBuffer("float", { 4, 5 })))
    assert.same({ 1, 2 }, list(counts))
  end)

  it("refuses bad variables", function()
    local longer = context:createBuffer("int", 4)
    refuses("equally long, but 'y' has 4 elements and another 3", "map", "x", { x = x, y = longer })
    refuses("'out' has 4 elements", "map", "x", { x = x }, longer)
    refuses("'a b' is no identifier", "map", "x", { x = x, ["a b"] = 1 }, x)
    refuses("'1' is no identifier", "sum", "x", { x })
    refuses("'half' is a keyword", "sum", "x", { x = x, half = 0.5 })
    refuses("called M_PI, a constant", "sum", "x * M_PI", { x = x, M_PI = 3.0 })
    refuses("called 'i'", "sum", "x", { x = x, i = 1 })
    refuses("called 'x'", "filter", x, "x", { x = 1 })
    refuses("variable 'a' must be a number or a buffer", "map", "a", { a = "x + 1" }, x)
    refuses("has no length", "map", "i", {}, "int")
    refuses("has no length", "sum", "i")
  end)

  it("refuses buffers that it cannot use", function()
    local program = context:createProgram "typedef struct { float a; } S; kernel void k(global S *s) {}":build()
    refuses("scalar types, and S is none", "sort", x, context:createBuffer(program:getType("S", { "a" }), 3))
    refuses("scalar types, and float4 is none", "sum", context:createBuffer("float4", 3))
    refuses("must be a buffer, got", "sort", cl.array("float", 3))
    refuses("READ_ONLY", "sort", context:createBuffer("float", 3, "READ_ONLY"))
    refuses("WRITE_ONLY", "sum", context:createBuffer("float", 3, "WRITE_ONLY"))
    refuses("3 keys and 2 values", "sort", x, context:createBuffer("int", 2))
    refuses("'out' holds uchar", "scan", x, { out = bytes })
    local other <close> = cl.createContext()
    refuses("another context", "sort", x, other:createBuffer("int", 3))
  end)

  it("refuses bad options", function()
    refuses("did you mean 'descending'", "sort", x, { descend = true })
    refuses("give the option 'neutral'", "scan", x, { operator = "a * b", exclusive = true })
    refuses("needs its operator", "scan", x, { neutral = 1 })
    refuses("is no uchar", "reduce", "min(a, b)", math.huge, bytes)
    refuses("the number of bins", "histogram", x, 0, 0, 1)
    refuses("may have 16777216 bins", "histogram", x, 1 << 40, 0, 1)
    refuses("must be finite", "histogram", x, 4, 1, 0)
    refuses("must be finite", "histogram", x, 4, 0, math.huge)
    refuses("must be finite", "histogram", x, 4, 0 / 0, 1)
    refuses("need a floating type", "random", "int", 4, { distribution = "normal" })
    refuses("unknown distribution", "random", "float", 4, { distribution = "gauss" })
    refuses("seed must be an integer", "random", "float", 4, { seed = 0.5 })
  end)

  it("says that a device has no doubles", function()
    local output = compute.script(
      [[
      local x = context:createBuffer("float", 1)
      print(select(2, pcall(queue.random, queue, "double", 1)))
      print(select(2, pcall(queue.sort, queue, context:createBuffer("double", 2))))
      print(select(2, pcall(queue.sum, queue, "(double)x", { x = x })))
    ]],
      drivers.env "rusticl"
    )
    assert.equal(3, select(2, output:gsub("has no double precision", "")))
  end)
end)
