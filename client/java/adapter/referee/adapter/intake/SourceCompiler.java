package referee.adapter.intake;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles an entry's sources, in whatever folders they lie. */
final class SourceCompiler {
    /**
     * Annotation processors would be the entry's code. With -g, exceptions name variables. Without
     * inline concatenation, each "a" + b would cost the bot milliseconds the first time it ran.
     */
    private static final List<String> OPTIONS =
            List.of("-proc:none", "-g", "-nowarn", "-XDstringConcat=inline");

    private SourceCompiler() {
    }

    /** The classes and the file that each came from, by binary name. */
    record Compiled(Map<String, byte[]> classes, Map<String, SourceFile> sources) {
    }

    static Compiled compile(Entry entry, List<SourceFile> sources) throws IOException, Refusal {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);
        List<Path> classPath = new ArrayList<>();
        classPath.add(Path.of(System.getProperty("java.class.path")));
        classPath.addAll(entry.filesEndingIn(".jar"));
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        // Or javac would look for plug-ins in the entry's jars.
        files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());

        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (Output output = new Output(files)) {
            if (!compiler.getTask(Writer.nullWriter(), output, diagnostics, OPTIONS, null, sources)
                    .call()) {
                throw CompileErrors.refusal(entry, diagnostics.getDiagnostics());
            }
            return output.compiled;
        }
    }

    static List<SourceFile> sources(Entry entry) throws IOException {
        List<SourceFile> sources = new ArrayList<>();
        for (Path path : entry.filesEndingIn(".java")) {
            SourceFile source = new SourceFile(path, entry.nameOf(path));
            // A file that is the whole entry is better refused for what it imports.
            if (!source.isLeftOut() || !entry.isFolder()) {
                sources.add(source);
            }
        }
        return sources;
    }

    /** Keeps the class files in memory. */
    private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        private final Compiled compiled = new Compiled(new TreeMap<>(), new TreeMap<>());

        Output(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String className,
                JavaFileObject.Kind kind, FileObject sibling) {
            compiled.sources().put(className, (SourceFile) sibling);
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            compiled.classes().put(className, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
