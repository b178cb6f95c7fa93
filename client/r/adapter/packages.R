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

needed_statements <- function(statements) {
  Filter(function(statement) statement$is_needed, statements)
}

describe_packages <- function(bot, words) {
  statements <- if (!isTRUE(bot$is_broken) && !allows_any(words)) {
    needed_statements(sift_statements(bot$statements, bot$names))
  }
  list(
    interpreter = file.path(R.home("bin"), "Rscript"),
    interpreter_version = as.character(getRversion()),
    withheld = withheld_from(statements, words)
  )
}

# Those that it is the machine's fault to lack. With `any`, the bot may do without the others.
required_packages <- function(statements, words) {
  named <- packages_named(statements, c(ATTACHERS, NAMESPACE_LOADERS))
  tried <- packages_named(statements, c("require", "requireNamespace"))
  union(intersect(named, promised_packages(words)), if ("any" %in% words) setdiff(named, tried))
}

require_package <- function(package) {
  tryCatch(loadNamespace(package), error = function(error) {
    stop(errorCondition(class = "missing_package", paste0(
      "the bot needs the package ", package, ", and R cannot load it (", conditionMessage(error),
      "): install it, as with install.packages(\"", package, "\")"
    )))
  })
}

# Returns the names of those that loaded. Any other is left to fail where the bot asks for it.
load_packages <- function(statements, words) {
  offer_default_packages(statements)
  for (package in required_packages(statements, words)) require_package(package)
  named <- packages_named(statements, c(ATTACHERS, NAMESPACE_LOADERS))
  allowed <- named[is_allowed(named, words)]
  attached <- intersect(packages_named(statements, ATTACHERS), allowed)
  for (package in attached) try(attach_quietly(package), silent = TRUE)
  Filter(function(package) requireNamespace(package, quietly = TRUE), allowed)
}

# What the bot may ask for by a computed name, and this R does not have. It is found now because
# the host believes nothing of the kind once the bot's code has run.
lacking_packages <- function(words) {
  is_installed <- function(package) length(find.package(package, quiet = TRUE)) > 0
  Filter(Negate(is_installed), setdiff(promised_packages(words), BASE_PACKAGES))
}

# Gives a function that tells the host of any package that the bot has loaded since.
watch_packages <- function() {
  known <- c(BASE_PACKAGES, loadedNamespaces())
  function() {
    for (package in setdiff(loadedNamespaces(), known)) {
      channel_send(type = "imported", library = package)
      known <<- c(known, package)
    }
  }
}
