"""The process that hosts a bot. Every import here is paid for in every match."""
