package dev.fluxion.tests.harness;

import java.util.Map;

/** Defines the classes of one compilation from memory. */
final class BytesClassLoader extends ClassLoader {
  private final Map<String, byte[]> classes;

  BytesClassLoader(Map<String, byte[]> classes) {
    super(JarLoaders.runtime());
    this.classes = classes;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      throw new ClassNotFoundException(name);
    }
    return defineClass(name, bytes, 0, bytes.length);
  }
}
