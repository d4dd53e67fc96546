/** Fits each function to its call: copies it, leaves it to the user's own class, or inlines it. */
package dev.fluxion.processor.specialise;
