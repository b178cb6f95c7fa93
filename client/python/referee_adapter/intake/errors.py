"""The reasons why an entry cannot be described."""


class Refusal(Exception):
    """Its text is one line with the cause and the mend."""

    fault = "entry"


class MachineRefusal(Refusal):
    fault = "machine"
