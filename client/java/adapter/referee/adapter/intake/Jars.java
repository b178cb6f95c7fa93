package referee.adapter.intake;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import javax.lang.model.SourceVersion;

/** The classes in some of an entry's jars. */
final class Jars {
    private static final int MOST_MB = 100;
    private static final int MOST_CLASSES = 50_000;
    private static final int MOST_NAME_LENGTH = 240;

    private final Map<String, byte[]> classes = new TreeMap<>();
    private final Set<String> mainClasses = new TreeSet<>();
    private int bytesLeft = MOST_MB << 20;

    Jars(Entry entry, List<Path> paths) throws Refusal {
        for (Path path : paths) {
            try (JarFile jar = new JarFile(path.toFile(), false)) {
                read(jar, entry);
            } catch (IOException | IllegalArgumentException damage) {
                throw new Refusal(entry.shown() + ": " + entry.nameOf(path)
                        + " is damaged, or is not a jar (" + damage.getMessage() + ")");
            }
        }
    }

    /** By binary name. Where jars share a class, the first has it, as on a class path. */
    Map<String, byte[]> classes() {
        return classes;
    }

    Set<String> mainClasses() {
        return mainClasses;
    }

    private void read(JarFile jar, Entry entry) throws IOException, Refusal {
        Manifest manifest = jar.getManifest();
        String main = manifest == null ? null
                : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
        if (main != null) {
            mainClasses.add(main.strip().replace('/', '.'));
        }
        for (JarEntry item : Collections.list(jar.entries())) {
            String name = className(item.getName());
            if (name == null || classes.containsKey(name)) {
                continue;
            }
            try (InputStream input = jar.getInputStream(item)) {
                classes.put(name, input.readNBytes(bytesLeft));
            }
            bytesLeft -= classes.get(name).length;
            if (bytesLeft == 0 || classes.size() > MOST_CLASSES) {
                throw new Refusal(entry.shown() + " has over " + MOST_MB + " MB of classes, "
                        + "or over " + MOST_CLASSES + " of them");
            }
        }
    }

    /** Null for anything else. Since a name holds no empty part, its path leads nowhere else. */
    private static String className(String path) {
        if (!path.endsWith(".class") || path.length() > MOST_NAME_LENGTH) {
            return null;
        }
        String[] parts = path.substring(0, path.lastIndexOf('.')).split("/", -1);
        for (String part : parts) {
            if (!SourceVersion.isIdentifier(part) || part.indexOf('\0') >= 0) {
                return null;
            }
        }
        return String.join(".", parts);
    }
}
