name: Key art
judges: picture
axes:
  - name: impact
    asks: One focal point that stops the eye, and still reads at the size of a thumbnail.
    weight: 30%
  - name: fit
    asks: It shows what the demand asks for, in the tone that it asks for.
    weight: 25%
  - name: composition
    asks: Deliberate framing and balance, with room for a title.
    weight: 15%
  - name: colour
    asks: A controlled palette, and light that leads the eye.
    weight: 15%
  - name: finish
    asks: Sharp where it should be, with no artefacts, seams or garbled lettering.
    weight: 15%
