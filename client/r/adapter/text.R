# A source file's text, however it was saved, and what is wrong with it if R cannot parse it.

as_utf8 <- function(text) {
  iconv(text, "UTF-8", "UTF-8", sub = "?")
}

shorten <- function(text, most) {
  ifelse(nchar(text) > most, paste0(substr(text, 1, most - 3), "..."), text)
}

# Stops with a message about the entry, which is shown as it stands.
refuse <- function(...) {
  stop(errorCondition(paste0(...), class = "refusal"))
}

# Code is mostly ASCII, so in UTF-16 every other byte is 0, with or without a byte-order mark.
guess_utf16 <- function(bytes) {
  is_zero <- bytes == 0
  if (mean(is_zero) < 0.1) return(NULL)
  if (sum(is_zero[c(TRUE, FALSE)]) > sum(is_zero) / 2) "UTF-16BE" else "UTF-16LE"
}

decode <- function(bytes) {
  if (length(bytes) == 0) return("")
  if (any(bytes == 0) && is.null(guess_utf16(bytes))) return(NA)
  for (encoding in c(guess_utf16(bytes), "UTF-8", "CP1252", "latin1")) {
    text <- tryCatch(iconv(list(bytes), encoding, "UTF-8"), error = function(error) NA)
    if (!is.na(text) && validUTF8(text)) return(text)
  }
  NA
}

read_lines <- function(path, name) {
  if (file.access(path, 4) != 0) refuse(name, " cannot be read")
  text <- decode(readBin(path, "raw", file.size(path)))
  if (is.na(text) || startsWith(text, "{\\rtf")) {
    refuse(name, " is not plain text: save it from RStudio, or as plain text")
  }
  # Joined files have a byte-order mark in the middle, and old editors end a file with Ctrl-Z.
  strsplit(gsub("\r\n?", "\n", gsub("\ufeff|\u001a", "", text)), "\n", fixed = TRUE)[[1]]
}

# Each has a pattern for the line at fault, or for R's complaint.
SYNTAX_HINTS <- list(
  list(
    line = "^[^#]*[\u2018\u2019\u201c\u201d\u201e]",
    hint = "It has curly quotes, as a word processor makes them: type \" or ' instead."
  ),
  list(
    line = "^[^#]*[\u2013\u2014\u2212]",
    hint = "It has a long dash, as a word processor makes them: type - instead."
  ),
  list(
    line = "^[^#]*[\u00a0\u200b\u202f]",
    hint = "It has an invisible character, such as a non-breaking space: type its spaces again."
  ),
  list(line = "^> ", hint = "It was copied from the console: take the > off the line."),
  list(
    complaint = "unexpected 'else'",
    hint = "Put else on the same line as the } before it."
  ),
  list(
    line = "(if|while) *\\(.*[^=!<>]=[^=]", complaint = "unexpected '='",
    hint = "Compare with ==, not with =."
  ),
  list(complaint = "end of input", hint = "A { or ( before this line is never closed."),
  list(complaint = "INCOMPLETE_STRING", hint = "A quote is opened and never closed.")
)

explain_syntax <- function(message, lines, name) {
  first <- sub("\n.*", "", message)
  place <- regmatches(first, regexec("(?::([0-9]+):[0-9]+: |line ([0-9]+))", first, perl = TRUE))
  if (length(place[[1]]) == 0) return(paste0(name, " is not valid R: ", first))
  number <- min(as.integer(paste(place[[1]][-1], collapse = "")), length(lines))
  complaint <- sub("^.*:[0-9]+:[0-9]+: ", "", first)
  fits <- function(rule) {
    all(mapply(grepl, c(rule$line, "")[1], lines[number]), grepl(c(rule$complaint, "")[1], first))
  }
  paste(collapse = "\n", c(
    sprintf("%s:%d is not valid R: %s", name, number, complaint),
    paste0("    ", shorten(trimws(lines[number]), 100)),
    Find(fits, SYNTAX_HINTS)$hint
  ))
}

# The file's expressions, which remember their lines under `name`.
parse_file <- function(path, name) {
  lines <- read_lines(path, name)
  tryCatch(
    parse(text = lines, srcfile = srcfilecopy(name, lines), keep.source = TRUE, encoding = "UTF-8"),
    error = function(error) refuse(explain_syntax(conditionMessage(error), lines, name))
  )
}

# "bot.R:12", for a source reference.
place_of <- function(reference) {
  paste0(attr(reference, "srcfile")$filename, ":", reference[1])
}

line_at <- function(reference) {
  shorten(trimws(attr(reference, "srcfile")$lines[reference[1]]), 80)
}
