# Looks into an entry without running it, and prints as JSON its bots, or how to start one of them.
# The arguments are KEY=VALUE: home, game, path, shown and member; and either a file for each
# source, or bot and globals.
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
