package referee.adapter.games;

/** An answer that cannot be sent. Any that can be is left for the referee to judge. */
public final class IllegalAction extends Exception {
    private static final long serialVersionUID = 1;

    IllegalAction(String detail) {
        super(detail);
    }
}
