package referee.adapter.intake;

/** Why an entry cannot play, in words for its author. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final String listing;

    Refusal(String sentence) {
        this(sentence, "");
    }

    /** The listing is shown below the sentence, with its own line breaks. */
    Refusal(String sentence, String listing) {
        super(sentence);
        this.listing = listing;
    }

    String listing() {
        return listing;
    }
}
