#import "../evolution.typ": *

= Introduction

The classical account of selective attention is a shortage: the nervous system cannot process everything, so it must
choose. If that were the whole story, a system with enough capacity would process everything.
Feher da Silva, Caticha and Baldo @feherdasilva tested this in simulation. Their animals see two objects at a time, and are paid for
eating those that are food. Two hidden nodes are too few to recognise both objects, and eight are more than enough.
They report that small networks attend to one side only, as the classical account predicts, but that large ones also
favour the side that pays more. They conclude that relevance shapes selection, and not capacity alone.

That study gives no statistics, and we could find neither its code nor its figures. Its measure, $d'$, rests on a
theory of how observers decide, which Tanner and Swets @tanner1954 tested on three people, and which the evolution
study takes on trust. We therefore replicate both papers (@sec-methods to @sec-detection), and then turn the older one's
checks on the newer one's animals (@sec-animals). Throughout we keep apart what the originals say, what we had to assume,
and what we found.
