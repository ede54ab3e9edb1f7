local command = require "spec.support.command"
local doctor = require "spec.support.doctor"
local fake = require "spec.support.fake"
local loaders = require "spec.support.loaders"
local run = require "spec.support.run"

describe("an .icd file that is a pipe", function()
  it("is blamed when it stops the loader, and the only driver is kept", function()
    local env = loaders.use("ocl-icd", (fake.env(doctor.working "good")))
    local pipe = env.OCL_ICD_VENDORS .. "pipe.icd"
    run.command { "mkfifo", pipe }
    local warning = ("lua-clinfo: left out %s: it is not a regular file, which can stop the loader\n"):format(pipe)
    assert.same({ stdout = "0:0\tgood GPU\n", stderr = warning, status = 0 },
      command.run("--select 0:0 --timeout 0.7", { env = env }))
    local findings = doctor.examine { env = env, bare = "", timeout = 0.7 }
    assert.equal("fault bad-icd", doctor.summary(findings))
    assert.equal(pipe .. " cannot be read: Not a regular file", findings[1].message)
  end)
end)

for _, loader in ipairs(loaders.NAMES) do
  describe("under " .. loader .. "'s loader, an .icd file", function()
    it("with more than one line is read as that loader reads it", function()
      for _, spoilt in ipairs { "%s\n\n", "%s\n# from the vendor\n" } do
        local env, installed = fake.env(doctor.working "a", doctor.working "b")
        run.write(installed[2].icd, spoilt:format(installed[2].library))
        if loader == "ocl-icd" then
          assert.same({}, doctor.examine { env = loaders.use(loader, env), bare = "" })
        else
          local found = doctor.assertCured("fault bad-icd", loaders.use(loader, env))
          assert.equal(installed[2].icd, found.message:match "^(%S+) .* has a second line")
        end
      end
    end)
  end)
end

describe("the doctor's cure for libraries in OCL_ICD_FILENAMES", function()
  it("is one setting for all that are faulty", function()
    local env = loaders.use("NVIDIA", (fake.env()))
    local crashing = fake.library(doctor.working("x", { call = "load", crash = true }))
    env.OCL_ICD_FILENAMES = ("%s:%s:libgone.so"):format(crashing, fake.library(doctor.working "good"))
    doctor.assertCured("fault crash, fault unloadable", env)
  end)
end)
