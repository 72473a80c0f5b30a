"""Cards that hide, show and move hidden cards."""

from table import compile_cards

CARDS = compile_cards("""
    card Secret Ogre {5}{R}
      Creature — Ogre
      5/4
      Disguise {7}{R}
    card Secret Troll {5}{G}
      Creature — Troll
      6/6
      Disguise {1}
    card Secret Drake {5}{U}
      Creature — Drake
      3/3
      Morph {1}
    card Secret Plan {9}
      Sorcery
      Draw a card.
    card Secret Omen {8}
      Sorcery
      You gain 8 life.
      Foretell {1}
    card Secret Sign {8}
      Sorcery
      You gain 2 life.
      Foretell {9}
    card Secret Dart {0}
      Instant
      Secret Dart deals 1 damage to any target.
    card Spy Post
      Land
      {0}: Scry 1.
      {0}: Look at target opponent's hand.
      {0}: Search your library for a card, put it into your hand, then shuffle.
      {0}: Exile the top card of your library face down.
      {0}: Tap target creature.
      {0}: Gain control of target creature.
    card Archive
      Land
      {0}: Search your library for a land card, reveal it, then shuffle and put that card on top.
      {0}: Manifest dread.
      {0}: Exile the top two cards of your library. Choose one of them. Put that card into your hand.
      {0}: Mill two cards. Put a card from among them into your hand.
      {0}: Return target creature to its owner's hand.
      {0}: Draw a card.
      {0}: Reveal your hand.
      {0}: Reveal the top card of your library.
      {0}: Put a card from your hand on top of your library.
      {0}: Exile a card from your hand face down.
      {0}: Target opponent reveals their hand. You choose a card from it. Put that card on top of that player's library.
      {0}: Scry 2.
      {0}: You become the monarch.
      {0}: Target creature gets +2/+2 until end of turn.
      {0}: Shuffle your graveyard into your library, then draw three cards, then discard a card.
      {0}: Flip a coin. If you win the flip, you gain 1 life. Scry 1.
      {0}: Each player discards a card.
    card Map Room
      Land
      {0}: You get an emblem with "Creatures you control get +1/+1."
      {0}: Search your library for up to three land cards, put them into your hand, then shuffle.
    card Open Book {1}
      Artifact
      Play with the top card of your library revealed.
    card Painted Idol {0}
      Artifact
      As this artifact enters, choose a color.
      {T}: Add one mana of the chosen color.
    card Forked Path {X}
      Sorcery
      Kicker {1}
      Choose one —
      • You gain X life.
      • Target player loses X life.
    card Hasty Chief {0}
      Legendary Creature — Ogre
      3/3
      Haste
""")
