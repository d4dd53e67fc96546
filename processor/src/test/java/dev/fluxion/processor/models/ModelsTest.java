package dev.fluxion.processor.models;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every model is found by reflection, so a new one is tested without a line here. */
class ModelsTest {
  @TestFactory
  Stream<DynamicTest> eachBehavesAsTheJdkOnAllCombinationsOfSamples() throws Exception {
    return Modelled.sources().stream()
        .map(Modelled::classOf)
        .flatMap(Modelled::methodsOf)
        .map(model -> dynamicTest(model.toString(), () -> compare(Modelled.of(model), List.of())));
  }

  private static void compare(Modelled method, List<Integer> choices)
      throws ReflectiveOperationException {
    List<Type> parameters = method.parameters();
    if (choices.size() < parameters.size()) {
      for (int i = 0; i < Trial.choices(parameters.get(choices.size())); i++) {
        compare(method, Stream.concat(choices.stream(), Stream.of(i)).toList());
      }
      return;
    }
    for (int wanted : new int[] {1, 3, 50}) {
      assertEquals(
          Trial.run(method, false, choices, wanted),
          Trial.run(method, true, choices, wanted),
          () -> method.real() + " on samples " + choices);
    }
  }

  @TestFactory
  Stream<DynamicTest> eachNeedsNothingOfItsClassAtRunTime() throws Exception {
    return Modelled.sources().stream()
        .map(source -> dynamicTest(source.getFileName().toString(), () -> {
          Class<?> type = Modelled.classOf(source);
          // A constant that is a literal is traced as that literal.
          long literals = Files.readAllLines(source).stream()
              .filter(line -> line.matches(" *private static final double \\w+ = [\\d.e]+;"))
              .count();
          assertEquals(literals, type.getDeclaredFields().length);
          assertEquals(List.of(type), List.of(type.getNestMembers()));
          assertTrue(Stream.of(type.getDeclaredMethods())
              .allMatch(method -> Modifier.isStatic(method.getModifiers())));
          assertEquals(
              List.of(),
              Files.readAllLines(source).stream()
                  .filter(line -> line.matches("import (?!(static )?java\\.|org\\.jspecify).*"))
                  .toList());
        }));
  }
}
