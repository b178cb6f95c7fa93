package referee.adapter.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A JSON value that was read. A field that is missing reads as null. */
public final class Json {
    static final Json NULL = new Json(null, null);

    private final Object value;
    private final String[] keys;

    /** The value of an array or an object is a Json[], and only an object has keys. */
    Json(Object value, String[] keys) {
        this.value = value;
        this.keys = keys;
    }

    public boolean isNull() {
        return value == null;
    }

    public Json get(String key) {
        for (int i = 0; keys != null && i < keys.length; i++) {
            if (keys[i].equals(key)) {
                return get(i);
            }
        }
        return NULL;
    }

    public Json get(int index) {
        return items()[index];
    }

    /** Empty for null. */
    public Json[] items() {
        return isNull() ? new Json[0] : (Json[]) value;
    }

    public <T> List<T> map(Function<Json, T> convert) {
        List<T> list = new ArrayList<>(items().length);
        for (Json item : items()) {
            list.add(convert.apply(item));
        }
        return list;
    }

    /** With a Map for each object, and a List for each array. */
    public Object plain() {
        if (keys != null) {
            return fields();
        }
        return value instanceof Json[] ? map(Json::plain) : value;
    }

    public Map<String, Object> fields() {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < keys.length; i++) {
            fields.put(keys[i], get(i).plain());
        }
        return fields;
    }

    public List<Integer> integers() {
        return map(Json::integer);
    }

    /** Empty for null. */
    public String text() {
        return isNull() ? "" : (String) value;
    }

    public int integer() {
        return ((Number) value).intValue();
    }

    public int integerOr(int fallback) {
        return isNull() ? fallback : integer();
    }

    public long longOr(long fallback) {
        return isNull() ? fallback : ((Number) value).longValue();
    }

    public double decimal() {
        return ((Number) value).doubleValue();
    }
}
