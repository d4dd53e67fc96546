/**
 * Plain Java that says what JDK methods do. Where a derivative passes through such a method, the
 * front end traces its model, whose source is in the processor's jar. The classes never run in a
 * user's program, so they have only static methods, lambdas, locals and arrays, and use only the
 * JDK's public API and each other. State that lambdas share lives in one-element arrays.
 *
 * <p>The model of {@code Foo} is {@code FooModel}. A method has the name and the erased parameters of
 * the JDK's, with the receiver first. Methods that only move references need no model. What a model
 * calls on the type that it models is the JDK's own method.
 *
 * <p>A stream is a source that pushes: a {@code DoubleStream} is a {@code
 * Predicate<DoublePredicate>}, a {@code Stream<T>} a {@code Predicate<Predicate<T>>}, and so on.
 * {@code source.test(sink)} feeds the elements to the sink until the sink returns false, and returns
 * false only then. Streams are sequential, and their sums are not compensated.
 */
package dev.fluxion.processor.models;
