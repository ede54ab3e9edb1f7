-- Runs lua-clinfo.
local run = require "spec.support.run"

local command = {}

-- Puts the script into a new tree, beside links to the modules under test. Returns its path.
function command.install(script, luaFolder, cFolder)
  local tree = run.tempdir()
  run.command({ "mkdir", "-p", script:match "^[^/]*", luaFolder, cFolder }, { cwd = tree })
  run.write(tree .. "/" .. script, "#!/usr/bin/env " .. run.lua .. run.read("scripts/lua-clinfo"):match "\n.*")
  run.command { "chmod", "+x", tree .. "/" .. script }
  run.link(run.root .. "/lua/clinfo", ("%s/%s/clinfo"):format(tree, luaFolder))
  run.link(run.build .. "/clinfo", ("%s/%s/clinfo"):format(tree, cFolder))
  return tree .. "/" .. script
end

-- The checkout's own script would not find a core that was built elsewhere, such as with the sanitizers.
command.path = command.install("scripts/lua-clinfo", "lua", "build")

-- `arguments` is a list, or a string of words. The options and the result are those of run.command.
function command.run(arguments, options, program)
  local argv = { program or command.path }
  if type(arguments) == "table" then
    table.move(arguments, 1, #arguments, 2, argv)
  else
    arguments:gsub("%S+", function(word)
      table.insert(argv, word)
    end)
  end
  return run.command(argv, options)
end

-- Its standard output on these drivers; raises unless it ends well.
function command.output(arguments, env)
  local result = command.run(arguments, { env = env })
  if result.status ~= 0 then
    error(("lua-clinfo ended with status %d\n%s"):format(result.status, result.stderr), 2)
  end
  return result.stdout
end

return command
