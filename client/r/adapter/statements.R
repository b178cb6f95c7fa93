# A bot's file as a list of top-level statements, with those of the files that it sources.

new_statement <- function(code, reference) {
  is_assignment <- head_of(code) %in% c("<-", "=", "<<-") && !is.call(code[[2]])
  value <- if (is_assignment) code[[3]]
  is_definition <- head_of(value) == "function"
  arguments <- if (is_definition) names(value[[2]])
  list(
    code = code,
    reference = reference,
    file = attr(reference, "srcfile")$filename,
    value = value,
    is_definition = is_definition,
    arguments = arguments,
    assigns = assigned_by(code, c("<-", "=", "<<-", "for", "assign")),
    mentions = setdiff(mentioned_by(code), arguments)
  )
}

# The path in source("..."), or NULL.
sourced_path <- function(code) {
  if (head_of(code) == "source" && length(code) > 1 && is.character(code[[2]])) code[[2]]
}

# By trying, since the sandbox lets a bot see the names of files that it may not read.
can_read <- function(path) {
  !inherits(try(suppressWarnings(readBin(path, "raw")), silent = TRUE), "try-error")
}

# A path from the author's own computer still finds a file of that name beside the bot.
find_own_file <- function(path, folder) {
  path <- gsub("\\", "/", path, fixed = TRUE)
  tried <- c(if (!grepl("^[/~]|\\.\\./", path)) sub("^\\./", "", path), basename(path))
  paths <- file.path(folder, tried)
  tried[!dir.exists(paths) & vapply(paths, can_read, NA)][1]
}

include_source <- function(statement, folder, within) {
  file <- find_own_file(sourced_path(statement$code), folder)
  if (file %in% within) return(list())
  tryCatch(
    {
      if (is.na(file)) refuse("the entry has no such file")
      read_statements(file, folder, within)
    },
    refusal = function(refusal) list(c(statement, failure = conditionMessage(refusal)))
  )
}

split_statements <- function(codes, references, folder, within) {
  split_one <- function(code, reference) {
    if (head_of(code) == "{") {
      return(split_statements(as.list(code)[-1], attr(code, "srcref")[-1], folder, within))
    }
    statement <- new_statement(code, reference)
    if (is.null(sourced_path(code))) list(statement) else include_source(statement, folder, within)
  }
  do.call(c, c(list(list()), lapply(seq_along(codes), function(i) {
    split_one(codes[[i]], references[[i]])
  })))
}

read_statements <- function(file, folder, within = NULL) {
  codes <- parse_file(file.path(folder, file), file)
  split_statements(codes, attr(codes, "srcref"), folder, c(within, file))
}

# One field of all the statements, as one vector.
gather <- function(statements, field) {
  unlist(lapply(statements, `[[`, field))
}

definitions_in <- function(statements) {
  Filter(function(statement) statement$is_definition, statements)
}
