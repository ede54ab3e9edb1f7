-- macOS has no ICD loader. Apple's framework holds the only drivers, and nothing registers them.
return { SOURCES = {} }
