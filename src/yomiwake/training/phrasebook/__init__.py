"""Makes the compact model's phrasebook from JMdict, JMnedict and KANJIDIC."""
