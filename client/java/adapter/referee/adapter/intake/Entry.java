package referee.adapter.intake;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * What was handed in.
 *
 * @param shown its path as the user spelled it
 * @param folder the folder that its files are named from
 * @param files its files, by their whole paths
 * @param isFolder false if it is a single file
 */
record Entry(String shown, Path folder, List<Path> files, boolean isFolder) {
    List<Path> filesEndingIn(String ending) {
        return files.stream()
                .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(ending))
                .toList();
    }

    String nameOf(Path file) {
        return folder.relativize(file).toString();
    }
}
