# The lines to and from the referee. They travel both ways on the socket that is standard input.
# Standard output is the log, so nothing that a bot prints can reach the protocol.

channel <- new.env()

channel_open <- function() {
  channel$input <- file("stdin", "r")
  channel$output <- file("stdin", "w")
}

channel_send <- function(...) {
  writeLines(json_write(list(...)), channel$output, useBytes = TRUE)
  flush(channel$output)
}

# The next line of this type. It does not return once the match is over.
channel_await <- function(type) {
  repeat {
    line <- readLines(channel$input, 1L, warn = FALSE, encoding = "UTF-8")
    if (length(line) == 0 || startsWith(line, '{"type":"end"')) quit("no", runLast = FALSE)
    if (startsWith(line, paste0('{"type":"', type, '"'))) return(line)
  }
}

# Never returns, so a bot's own tryCatch() cannot undo a verdict.
forfeit <- function(verdict, detail) {
  detail <- as_utf8(paste(detail, collapse = "\n"))
  while (nchar(detail, "bytes") > 2900) detail <- shorten(detail, nchar(detail) * 0.9)
  channel_send(type = "forfeit", verdict = verdict, detail = detail)
  channel_await("end")
}

log_note <- function(...) {
  cat("referee: ", ..., "\n", sep = "", file = stderr())
}
