/** What passes need to know about a program: calls, aliasing, order, effects and activity. */
package dev.fluxion.processor.analysis;
