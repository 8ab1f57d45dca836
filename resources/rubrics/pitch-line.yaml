name: Pitch line
judges: line
rotation: by demand
axes:
  - name: wit
    asks: A turn of thought or phrase that surprises, and then makes sense.
    weight: 40%
  - name: specificity
    asks: Concrete detail that belongs to this demand, and would fit no other.
    weight: 15%
  - name: audacity
    asks: The nerve to make a claim or take a risk that the demand can carry. Mere loudness is none.
    weight: 15%
  - name: economy
    asks: How much it says for its length. A short line that says nothing has none.
    weight: 15%
  - name: flattery
    asks: It makes its audience feel seen and well thought of, for something true of them. Bare praise is none.
    weight: 15%
