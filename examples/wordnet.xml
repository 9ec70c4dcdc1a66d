<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="demo" label="A small English wordnet" language="en" email="" license="MIT" version="1">
    <LexicalEntry id="demo-animal-n">
      <Lemma writtenForm="animal" partOfSpeech="n"/>
      <Sense id="demo-animal-n-1" synset="demo-00000002-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-bank-n">
      <Lemma writtenForm="bank" partOfSpeech="n"/>
      <Sense id="demo-bank-n-1" synset="demo-00000005-n"/>
      <Sense id="demo-bank-n-2" synset="demo-00000006-n"/>
      <Sense id="demo-bank-n-3" synset="demo-00000007-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-bank-v">
      <Lemma writtenForm="bank" partOfSpeech="v"/>
      <Sense id="demo-bank-v-1" synset="demo-00000017-v"/>
      <Sense id="demo-bank-v-2" synset="demo-00000018-v"/>
    </LexicalEntry>
    <LexicalEntry id="demo-bat-n">
      <Lemma writtenForm="bat" partOfSpeech="n"/>
      <Sense id="demo-bat-n-1" synset="demo-00000008-n"/>
      <Sense id="demo-bat-n-2" synset="demo-00000009-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-beast-n">
      <Lemma writtenForm="beast" partOfSpeech="n"/>
      <Sense id="demo-beast-n-1" synset="demo-00000002-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-club-n">
      <Lemma writtenForm="club" partOfSpeech="n"/>
      <Sense id="demo-club-n-1" synset="demo-00000009-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-crane-n">
      <Lemma writtenForm="crane" partOfSpeech="n"/>
      <Sense id="demo-crane-n-1" synset="demo-00000010-n"/>
      <Sense id="demo-crane-n-2" synset="demo-00000011-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-deposit-v">
      <Lemma writtenForm="deposit" partOfSpeech="v"/>
      <Sense id="demo-deposit-v-1" synset="demo-00000017-v"/>
    </LexicalEntry>
    <LexicalEntry id="demo-device-n">
      <Lemma writtenForm="device" partOfSpeech="n"/>
      <Sense id="demo-device-n-1" synset="demo-00000003-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-fountain-n">
      <Lemma writtenForm="fountain" partOfSpeech="n"/>
      <Sense id="demo-fountain-n-1" synset="demo-00000016-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-hoist-n">
      <Lemma writtenForm="hoist" partOfSpeech="n"/>
      <Sense id="demo-hoist-n-1" synset="demo-00000010-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-light-a">
      <Lemma writtenForm="light" partOfSpeech="a"/>
      <Sense id="demo-light-a-1" synset="demo-00000019-a"/>
      <Sense id="demo-light-a-2" synset="demo-00000020-a"/>
    </LexicalEntry>
    <LexicalEntry id="demo-mouse-n">
      <Lemma writtenForm="mouse" partOfSpeech="n"/>
      <Sense id="demo-mouse-n-1" synset="demo-00000012-n"/>
      <Sense id="demo-mouse-n-2" synset="demo-00000013-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-pale-a">
      <Lemma writtenForm="pale" partOfSpeech="a"/>
      <Sense id="demo-pale-a-1" synset="demo-00000020-a"/>
    </LexicalEntry>
    <LexicalEntry id="demo-riverside-n">
      <Lemma writtenForm="riverside" partOfSpeech="n"/>
      <Sense id="demo-riverside-n-1" synset="demo-00000006-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-season-n">
      <Lemma writtenForm="season" partOfSpeech="n"/>
      <Sense id="demo-season-n-1" synset="demo-00000004-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-spring-n">
      <Lemma writtenForm="spring" partOfSpeech="n"/>
      <Sense id="demo-spring-n-1" synset="demo-00000014-n"/>
      <Sense id="demo-spring-n-2" synset="demo-00000015-n"/>
      <Sense id="demo-spring-n-3" synset="demo-00000016-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-springtime-n">
      <Lemma writtenForm="springtime" partOfSpeech="n"/>
      <Sense id="demo-springtime-n-1" synset="demo-00000014-n"/>
    </LexicalEntry>
    <LexicalEntry id="demo-thing-n">
      <Lemma writtenForm="thing" partOfSpeech="n"/>
      <Sense id="demo-thing-n-1" synset="demo-00000001-n"/>
    </LexicalEntry>
    <Synset id="demo-00000001-n" ili="" partOfSpeech="n">
      <Definition>anything that exists</Definition>
    </Synset>
    <Synset id="demo-00000002-n" ili="" partOfSpeech="n">
      <Definition>a living creature that moves and feeds</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000003-n" ili="" partOfSpeech="n">
      <Definition>a thing made for a purpose</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000004-n" ili="" partOfSpeech="n">
      <Definition>one of the four parts of the year</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000005-n" ili="" partOfSpeech="n">
      <Definition>a business that keeps people's money and lends it</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000006-n" ili="" partOfSpeech="n">
      <Definition>the sloping land along the side of a river or lake</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000007-n" ili="" partOfSpeech="n">
      <Definition>a mass of cloud or fog</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000008-n" ili="" partOfSpeech="n">
      <Definition>a small flying mammal that hunts at night</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000002-n"/>
    </Synset>
    <Synset id="demo-00000009-n" ili="" partOfSpeech="n">
      <Definition>a wooden stick for hitting the ball in games such as baseball</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000003-n"/>
    </Synset>
    <Synset id="demo-00000010-n" ili="" partOfSpeech="n">
      <Definition>a tall machine that lifts heavy loads on a cable</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000003-n"/>
    </Synset>
    <Synset id="demo-00000011-n" ili="" partOfSpeech="n">
      <Definition>a large wading bird with long legs and a long neck</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000002-n"/>
    </Synset>
    <Synset id="demo-00000012-n" ili="" partOfSpeech="n">
      <Definition>a small rodent with a long thin tail</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000002-n"/>
    </Synset>
    <Synset id="demo-00000013-n" ili="" partOfSpeech="n">
      <Definition>a device moved by hand to control the pointer on a computer screen</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000003-n"/>
    </Synset>
    <Synset id="demo-00000014-n" ili="" partOfSpeech="n">
      <Definition>the season between winter and summer</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000004-n"/>
    </Synset>
    <Synset id="demo-00000015-n" ili="" partOfSpeech="n">
      <Definition>a coil of metal that returns to its shape after being pressed</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000003-n"/>
    </Synset>
    <Synset id="demo-00000016-n" ili="" partOfSpeech="n">
      <Definition>a place where water flows out of the ground</Definition>
      <SynsetRelation relType="hypernym" target="demo-00000001-n"/>
    </Synset>
    <Synset id="demo-00000017-v" ili="" partOfSpeech="v">
      <Definition>to put money into an account</Definition>
    </Synset>
    <Synset id="demo-00000018-v" ili="" partOfSpeech="v">
      <Definition>to tilt an aircraft to one side when turning</Definition>
    </Synset>
    <Synset id="demo-00000019-a" ili="" partOfSpeech="a">
      <Definition>of little weight</Definition>
    </Synset>
    <Synset id="demo-00000020-a" ili="" partOfSpeech="a">
      <Definition>pale in colour</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
