# Loads the packages that a bot names, before its clock starts and its memory is measured.

DEFAULT_PACKAGES <- c("methods", "datasets", "utils", "grDevices", "graphics", "stats")
BASE_PACKAGES <- c(
  DEFAULT_PACKAGES, "base", "compiler", "grid", "parallel", "splines", "stats4", "tcltk", "tools"
)

exports_of <- function(package) {
  folder <- file.path(.Library, package)
  if (package == "datasets") return(unlist(readRDS(file.path(folder, "data", "Rdata.rds"))))
  readRDS(file.path(folder, "Meta", "nsInfo.rds"))$exports
}

attach_quietly <- function(package) {
  suppressPackageStartupMessages(library(package, character.only = TRUE, warn.conflicts = FALSE))
}

offer_lazily <- function(name, package, place) {
  force(package)
  delayedAssign(name, getExportedValue(package, name), assign.env = place)
}

# Attaching all that R usually does would triple the start-up. A package whose functions the bot
# visibly calls is attached now, and any other is loaded if it turns out to be wanted.
offer_default_packages <- function(statements) {
  called <- unlist(lapply(statements, function(statement) {
    matches_in(deparse(statement$code, width.cutoff = 500L), "[\\w.]+(?=\\()")
  }))
  called <- setdiff(called, gather(definitions_in(statements), "assigns"))
  on_demand <- attach(NULL, name = "referee:on-demand")
  for (package in DEFAULT_PACKAGES) {
    exports <- exports_of(package)
    if (any(called %in% exports)) {
      attach_quietly(package)
    } else {
      for (name in setdiff(exports, names(baseenv()))) offer_lazily(name, package, on_demand)
    }
  }
}

package_in <- function(call) {
  takes_bare_name <- head_of(call) %in% c("library", "require", "::", ":::") &&
    !"character.only" %in% names(call)
  package <- if (length(call) > 1) call[[2]]
  if (is.character(package) || takes_bare_name && is.name(package)) as.character(package)
}

packages_named <- function(statements, heads) {
  calls <- unlist(lapply(statements, function(statement) find_calls(statement$code, heads)))
  # A path in place of a name could lead to the bot's own code.
  grep("^[A-Za-z][A-Za-z0-9.]*$", unique(unlist(lapply(calls, package_in))), value = TRUE)
}

# Returns their names. One that is missing is left to fail where the bot asks for it.
load_packages <- function(statements) {
  offer_default_packages(statements)
  attached <- packages_named(statements, c("library", "require"))
  loaded <- packages_named(statements, c("::", ":::", "requireNamespace", "loadNamespace"))
  for (package in attached) try(attach_quietly(package), silent = TRUE)
  for (package in loaded) requireNamespace(package, quietly = TRUE)
  union(attached, loaded)
}

# Gives a function that tells the host of any package that the bot has loaded since.
watch_packages <- function() {
  known <- c(BASE_PACKAGES, loadedNamespaces())
  function() {
    for (package in setdiff(loadedNamespaces(), known)) {
      channel_send(type = "imported", library = package, unlisted = TRUE)
      known <<- c(known, package)
    }
  }
}
