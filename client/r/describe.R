# Looks into an entry without running it, and prints as JSON how the host is to start it.
# The arguments are KEY=VALUE: home, game, path, shown, select, globals, and a file for each source.
local(envir = new.env(parent = baseenv()), {
  Sys.setlocale("LC_CTYPE", "C.UTF-8")
  Sys.setenv(LANGUAGE = "en")
  compiler::enableJIT(0)
  words <- commandArgs(trailingOnly = TRUE)
  request <- split(sub("^[a-z]+=", "", words), sub("=.*", "", words))
  for (file in dir(file.path(request$home, "adapter"), full.names = TRUE)) {
    sys.source(file, environment())
  }
  writeLines(json_write(describe(request)), useBytes = TRUE)
})
