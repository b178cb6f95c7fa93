package referee.adapter.intake;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import referee.adapter.running.Seeds;

/**
 * Makes `new Random()` repeatable. The JDK seeds it from the clock, where nothing can intervene,
 * so the class file is changed to call Seeds.newRandom() instead.
 *
 * <p>The expression compiles to seven bytes: new, dup and invokespecial. They are overwritten with
 * invokestatic and four nops, so no offset moves. The layout is that of chapter 4 of the Java
 * Virtual Machine Specification.
 */
final class RandomRewriter {
    private static final int POOL_COUNT_OFFSET = 8;
    private static final int MOST_CONSTANTS = 0xFFFF;
    private static final int ADDED_CONSTANTS = 6;

    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    /** The bytes that follow each tag. For UTF8, that is only its length. */
    private static final int[] SIZES =
            {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    private static final byte NEW = (byte) 0xBB;
    private static final byte DUP = 0x59;
    private static final byte INVOKE_SPECIAL = (byte) 0xB7;
    private static final byte INVOKE_STATIC = (byte) 0xB8;

    private final byte[] bytes;
    private final ByteBuffer file;
    /** Where each constant's tag is. */
    private final int[] offsets;
    private final int poolEnd;

    private RandomRewriter(byte[] original) {
        bytes = original.clone();
        file = ByteBuffer.wrap(bytes);
        offsets = new int[file.getChar(POOL_COUNT_OFFSET)];
        int offset = POOL_COUNT_OFFSET + 2;
        int index = 1;
        while (index < offsets.length) {
            int tag = bytes[offset];
            offsets[index] = offset;
            offset += 1 + SIZES[tag] + (tag == UTF8 ? file.getChar(offset + 1) : 0);
            index += tag == LONG || tag == DOUBLE ? 2 : 1;
        }
        poolEnd = offset;
    }

    static byte[] rewrite(byte[] original) throws IOException {
        try {
            RandomRewriter rewriter = new RandomRewriter(original);
            return rewriter.replaceCalls() ? rewriter.withAddedConstants() : original;
        } catch (IndexOutOfBoundsException damaged) {
            // Java says what is wrong with it, should it ever be loaded.
            return original;
        }
    }

    private boolean replaceCalls() {
        int constructor = findConstructor();
        if (constructor == 0 || offsets.length + ADDED_CONSTANTS > MOST_CONSTANTS) {
            return false;
        }
        byte[] sought = ByteBuffer.allocate(7).put(NEW).putChar((char) operand(constructor, 0))
                .put(DUP).put(INVOKE_SPECIAL).putChar((char) constructor).array();
        byte[] call = ByteBuffer.allocate(sought.length).put(INVOKE_STATIC)
                .putChar((char) (offsets.length + ADDED_CONSTANTS - 1)).array();
        for (int at = poolEnd; at + sought.length <= bytes.length; at++) {
            if (Arrays.equals(bytes, at, at + sought.length, sought, 0, sought.length)) {
                file.put(at, call);
            }
        }
        return true;
    }

    /** The constant for Random's constructor without parameters, or 0. */
    private int findConstructor() {
        for (int index = 1; index < offsets.length; index++) {
            if (bytes[offsets[index]] == METHOD
                    && text(operand(operand(index, 0), 0)).equals("java/util/Random")
                    && text(operand(operand(index, 1), 0)).equals("<init>")
                    && text(operand(operand(index, 1), 1)).equals("()V")) {
                return index;
            }
        }
        return 0;
    }

    private byte[] withAddedConstants() throws IOException {
        int first = offsets.length;
        file.putChar(POOL_COUNT_OFFSET, (char) (first + ADDED_CONSTANTS));
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, poolEnd);
        String owner = Seeds.class.getName().replace('.', '/');
        for (String text : new String[] {owner, "newRandom", "()Ljava/util/Random;"}) {
            out.writeByte(UTF8);
            out.writeUTF(text);
        }
        writeConstant(out, CLASS, first);
        writeConstant(out, NAME_AND_TYPE, first + 1, first + 2);
        writeConstant(out, METHOD, first + 3, first + 4);
        out.write(bytes, poolEnd, bytes.length - poolEnd);
        return result.toByteArray();
    }

    private static void writeConstant(DataOutputStream out, int tag, int... operands)
            throws IOException {
        out.writeByte(tag);
        for (int operand : operands) {
            out.writeShort(operand);
        }
    }

    private int operand(int constant, int position) {
        return file.getChar(offsets[constant] + 1 + 2 * position);
    }

    private String text(int constant) {
        return new String(bytes, offsets[constant] + 3, operand(constant, 0),
                StandardCharsets.ISO_8859_1);
    }
}
