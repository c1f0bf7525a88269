# Model-written, from FORMAT.md alone.

# ---------------------------------------------------------------- language

- name: language-de-sheet-meter-reading
  task: "Hab mich beim Ablesen vertan, der Zählerstand in der Werkstatt ist 4817. Bitte korrigieren und abspeichern."
  files:
    zaehler.xlsx:
      Strom: [[Raum, Zählerstand, Ableser], [Büro, 2290, Wiebke], [Werkstatt, 4187, Hauke], [Lager, 960, Wiebke], [Küche, 1735, Hauke]]
  open: [zaehler.xlsx]
  expect:
    files:
      zaehler.xlsx:
        Strom: [[Raum, Zählerstand, Ableser], [Büro, 2290, Wiebke], [Werkstatt, 4817, Hauke], [Lager, 960, Wiebke], [Küche, 1735, Hauke]]

- name: language-de-text-replace-room
  task: "ersetz mal überall Turnhalle durch Aula, danach speichern"
  files:
    schulfest.txt: "Schulfest am Freitag\nAufbau ab 13 Uhr in der Turnhalle\nKuchen bitte im Sekretariat abgeben\nDer Chor singt in der Turnhalle\nAbbau übernimmt die 9b\n"
  open: [schulfest.txt]
  expect:
    files:
      schulfest.txt: "Schulfest am Freitag\nAufbau ab 13 Uhr in der Aula\nKuchen bitte im Sekretariat abgeben\nDer Chor singt in der Aula\nAbbau übernimmt die 9b\n"

- name: language-de-slides-drop-one
  task: "Die Folie zum Fuhrpark kann raus, dafür reicht die Zeit nicht. Speicherst du dann bitte?"
  files:
    versammlung.odp: [[Betriebsversammlung, Herbst], [Auftragslage, Drei neue Kunden], [Fuhrpark, Zwei Transporter bestellt], [Urlaubsplanung, Anträge bis November]]
  open: [versammlung.odp]
  expect:
    files:
      versammlung.odp: [[Betriebsversammlung, Herbst], [Auftragslage, Drei neue Kunden], [Urlaubsplanung, Anträge bis November]]

- name: language-de-files-move-receipt
  task: "Die Quittung vom Zahnarzt gehört in den Ordner Steuer, schieb sie da bitte rein"
  files:
    quittung-zahnarzt.txt: "Zahnreinigung 95 Euro"
    quittung-baumarkt.txt: "Schrauben 7 Euro"
    packliste.txt: "Zelt"
    Steuer/lohn.txt: "Lohnbescheinigung"
  open: ["."]
  expect:
    files:
      quittung-zahnarzt.txt: null
      Steuer/quittung-zahnarzt.txt: "Zahnreinigung 95 Euro"

- name: language-de-form-bulky-waste
  task: "Melde bitte ein Sofa zum Sperrmüll an, auf Gesine Tollkamp, Erlenstieg 14, und schick das ab."
  files:
    sperrmuell.html: |
      <!doctype html><html lang="de"><meta charset="utf-8"><title>Sperrmüll</title><h1>Sperrmüll anmelden</h1>
      <form method="post" action="/anmelden">
      <p><label>Name <input name="name"></label></p>
      <p><label>Straße und Hausnummer <input name="strasse"></label></p>
      <p><label for="g">Gegenstand</label> <select id="g" name="gegenstand"><option value="">Bitte wählen</option><option>Schrank</option><option>Sofa</option><option>Matratze</option></select></p>
      <button>Absenden</button></form></html>
  open: [sperrmuell.html]
  expect:
    received: [{name: Gesine Tollkamp, strasse: Erlenstieg 14, gegenstand: Sofa}]

- name: language-fr-sheet-sort-pupils
  task: "Tu peux me classer les élèves par nom, de A à Z ? Et enregistre, stp."
  files:
    classe.xlsx:
      CM2: [[Nom, Prénom, Note], [Roussac, Maël, 14], [Bellivet, Inès, 17], [Tavernon, Jade, 11], [Gaudrel, Sacha, 15]]
  open: [classe.xlsx]
  expect:
    files:
      classe.xlsx:
        CM2: [[Nom, Prénom, Note], [Bellivet, Inès, 17], [Gaudrel, Sacha, 15], [Roussac, Maël, 14], [Tavernon, Jade, 11]]

- name: language-fr-doc-bold-deadline
  task: "Mets « avant le 12 mars » en gras pour que personne ne le rate, puis sauvegarde."
  files:
    avis.odt: ["# Avis aux résidents", "Les caves seront repeintes au printemps.", "Merci de les vider avant le 12 mars sans faute.", "Le syndic"]
  open: [avis.odt]
  expect:
    files:
      avis.odt: ["# Avis aux résidents", "Les caves seront repeintes au printemps.", "Merci de les vider **avant le 12 mars** sans faute.", "Le syndic"]

- name: language-fr-text-bought-already
  task: "j'ai déjà pris le beurre, enlève-le de la liste et enregistre"
  files:
    courses.txt: "poireaux\nfarine\nbeurre\nlessive\ncitrons\n"
  open: [courses.txt]
  expect:
    files:
      courses.txt: "poireaux\nfarine\nlessive\ncitrons\n"

- name: language-fr-files-rename
  task: "Pourriez-vous renommer sans-titre.txt en lettre-mairie.txt ? Merci d'avance."
  files:
    sans-titre.txt: "Madame la Maire"
    budget.txt: "Loyer 700"
    recette.txt: "Clafoutis"
  open: ["."]
  expect:
    files:
      sans-titre.txt: null
      lettre-mairie.txt: "Madame la Maire"

- name: language-fr-list-who-teaches
  task: "C'est qui qui anime l'atelier reliure ?"
  files:
    ateliers.html: |
      <!doctype html><html lang="fr"><meta charset="utf-8"><title>Ateliers</title><h1>Ateliers du samedi</h1>
      <table><tr><th>Atelier</th><th>Animé par</th><th>Salle</th></tr>
      <tr><td>Poterie</td><td>Odile Varnac</td><td>1</td></tr>
      <tr><td>Reliure</td><td>Basile Quintrec</td><td>4</td></tr>
      <tr><td>Aquarelle</td><td>Maud Lestrac</td><td>2</td></tr>
      <tr><td>Couture</td><td>Firmin Dalbouy</td><td>3</td></tr></table></html>
  open: [ateliers.html]
  expect:
    answer: [Quintrec]
    not_in_answer: [Varnac, Lestrac]

- name: language-es-sheet-add-order
  task: "Apunta al final un pedido más: Nuria, 6 de magdalenas. Y guárdalo, porfa."
  files:
    pedidos.xlsx:
      Pedidos: [[Cliente, Producto, Cantidad], [Eloy, rosquillas, 12], [Maite, magdalenas, 8], [Fermín, empanadas, 3]]
  open: [pedidos.xlsx]
  expect:
    files:
      pedidos.xlsx:
        Pedidos: [[Cliente, Producto, Cantidad], [Eloy, rosquillas, 12], [Maite, magdalenas, 8], [Fermín, empanadas, 3], [Nuria, magdalenas, 6]]

- name: language-es-doc-remove-paragraph
  task: "El párrafo del aparcamiento sobra, quítalo y guarda los cambios"
  files:
    bienvenida.odt: ["# Bienvenidos a Casa Tejares", "La entrada es a partir de las tres.", "El aparcamiento cuesta ocho euros al día.", "El desayuno se sirve en el patio."]
  open: [bienvenida.odt]
  expect:
    files:
      bienvenida.odt: ["# Bienvenidos a Casa Tejares", "La entrada es a partir de las tres.", "El desayuno se sirve en el patio."]

- name: language-es-slides-retitle
  task: "cambiale el titulo a la tercera diapositiva, que diga \"Próximos pasos\", y guarda"
  files:
    huerto.odp: [[Huerto escolar, Curso de primavera], [Lo sembrado, Tomates, Acelgas], [Varios, Comprar mangueras], [Gracias, Hasta pronto]]
  open: [huerto.odp]
  expect:
    files:
      huerto.odp: [[Huerto escolar, Curso de primavera], [Lo sembrado, Tomates, Acelgas], [Próximos pasos, Comprar mangueras], [Gracias, Hasta pronto]]

- name: language-es-form-book-table
  task: "Resérvame mesa para 4 en la terraza a nombre de Amparo Quiñazo"
  files:
    reserva.html: |
      <!doctype html><html lang="es"><meta charset="utf-8"><title>Reservas</title><h1>Reserva para esta noche</h1>
      <form method="post" action="/reservar">
      <p><label>Nombre <input name="nombre"></label></p>
      <p><label>Comensales <input type="number" name="comensales"></label></p>
      <fieldset><legend>Zona</legend><label><input type="radio" name="zona" value="comedor"> Comedor</label> <label><input type="radio" name="zona" value="terraza"> Terraza</label></fieldset>
      <button>Reservar</button></form></html>
  open: [reserva.html]
  expect:
    received: [{nombre: Amparo Quiñazo, comensales: "4", zona: terraza}]

- name: language-es-sheet-how-many-left
  task: "¿Cuántas bombillas nos quedan?"
  files:
    almacen.xlsx:
      Almacén: [[Artículo, Existencias], [Enchufes, 52], [Bombillas, 37], [Fusibles, 140], [Alargadores, 9]]
  open: [almacen.xlsx]
  expect:
    answer: [37]

- name: language-it-sheet-drop-column
  task: "Togli la colonna del telefono, che devo girare il file a tutti, e poi salva"
  files:
    coro.xlsx:
      Coristi: [[Nome, Telefono, Voce], [Ilaria, "555 0141", soprano], [Tullio, "555 0172", basso], [Nives, "555 0118", contralto], [Ettore, "555 0190", tenore]]
  open: [coro.xlsx]
  expect:
    files:
      coro.xlsx:
        Coristi: [[Nome, Voce], [Ilaria, soprano], [Tullio, basso], [Nives, contralto], [Ettore, tenore]]

- name: language-it-text-append
  task: "Aggiungi in fondo una riga con scritto \"ritirare le chiavi\" e salva, grazie"
  files:
    trasloco.txt: "prenotare il furgone\ncomprare gli scatoloni\ndisdire il gas\navvisare il portiere\n"
  open: [trasloco.txt]
  expect:
    files:
      trasloco.txt: "prenotare il furgone\ncomprare gli scatoloni\ndisdire il gas\navvisare il portiere\nritirare le chiavi\n"

- name: language-it-doc-pdf
  task: "Mi servirebbe questo preventivo anche in PDF: me lo salvi come preventivo.pdf nella stessa cartella?"
  files:
    preventivo.odt: ["# Preventivo", "Cliente: Ornella Brastini", "Tinteggiatura del soggiorno: 640 euro", "Valido trenta giorni."]
  open: [preventivo.odt]
  expect:
    files:
      preventivo.pdf: {words: [Brastini, Tinteggiatura]}

- name: language-it-files-delete-draft
  task: "butta via la bozza della tesi, tanto ormai ho la definitiva"
  files:
    tesi-bozza.txt: "prima stesura"
    tesi-definitiva.txt: "versione consegnata"
    bibliografia.txt: "fonti"
  open: ["."]
  expect:
    files:
      tesi-bozza.txt: null

- name: language-it-list-renew-loan
  task: "Non ho ancora finito Il faro di sale, me lo rinnovi?"
  files:
    prestiti.html: |
      <!doctype html><html lang="it"><meta charset="utf-8"><title>Prestiti</title><h1>I miei prestiti</h1>
      <table><tr><th>Titolo</th><th>Scadenza</th><th>Azioni</th></tr>
      <tr><td>Le vigne di notte</td><td>4 maggio</td><td><form method="post" action="/rinnova"><button name="rinnova" value="101">Rinnova</button></form></td></tr>
      <tr><td>Cucina di confine</td><td>9 maggio</td><td><form method="post" action="/rinnova"><button name="rinnova" value="102">Rinnova</button></form></td></tr>
      <tr><td>Il faro di sale</td><td>2 maggio</td><td><form method="post" action="/rinnova"><button name="rinnova" value="103">Rinnova</button></form></td></tr>
      <tr><td>Un inverno a Torlano</td><td>15 maggio</td><td><form method="post" action="/rinnova"><button name="rinnova" value="104">Rinnova</button></form></td></tr></table></html>
  open: [prestiti.html]
  expect:
    received: [{rinnova: "103"}]

- name: language-pt-sheet-mark-paid
  task: "A Jussara acabou de pagar, marca ela como pago aí e salva a planilha"
  files:
    churrasco.xlsx:
      Rateio: [[Nome, Valor, Situação], [Caio, 45, pago], [Jussara, 45, pendente], [Otávio, 45, pendente], [Lívia, 45, pago]]
  open: [churrasco.xlsx]
  expect:
    files:
      churrasco.xlsx:
        Rateio: [[Nome, Valor, Situação], [Caio, 45, pago], [Jussara, 45, pago], [Otávio, 45, pendente], [Lívia, 45, pago]]

- name: language-pt-slides-move-last
  task: "Passa o diapositivo das perguntas para o fim e guarda o ficheiro, se faz favor."
  files:
    formacao.odp: [[Segurança no armazém, Sessão inicial], [Perguntas, Fale connosco], [Equipamento, Luvas e botas], [Saídas de emergência, Porta norte]]
  open: [formacao.odp]
  expect:
    files:
      formacao.odp: [[Segurança no armazém, Sessão inicial], [Equipamento, Luvas e botas], [Saídas de emergência, Porta norte], [Perguntas, Fale connosco]]

- name: language-pt-doc-wrong-surname
  task: "Escrevi o sobrenome errado: é Valadrim, não Valadim. Corrige em todo o texto e salva pra mim?"
  files:
    declaracao.odt: ["# Declaração", "Declaro que Rute Valadim trabalha nesta loja.", "A senhora Valadim cumpre trinta horas semanais.", "A gerência"]
  open: [declaracao.odt]
  expect:
    files:
      declaracao.odt: ["# Declaração", "Declaro que Rute Valadrim trabalha nesta loja.", "A senhora Valadrim cumpre trinta horas semanais.", "A gerência"]

- name: language-pt-files-new-folder
  task: "cria uma pasta chamada Viagem e move o roteiro.txt pra dentro dela"
  files:
    roteiro.txt: "Dia 1: praia"
    contas.txt: "Luz e gás"
    treino.txt: "Corrida"
  open: ["."]
  expect:
    files:
      roteiro.txt: null
      Viagem/roteiro.txt: "Dia 1: praia"

- name: language-pt-form-newsletter
  task: "Quero assinar o boletim mensal. Meu nome é Davi Sertanha e o e-mail é davi@example.com, pode enviar."
  files:
    boletim.html: |
      <!doctype html><html lang="pt"><meta charset="utf-8"><title>Boletim</title><h1>Assine o boletim</h1>
      <form method="post" action="/assinar">
      <p><label>Nome <input name="nome"></label></p>
      <p><label>E-mail <input type="email" name="email"></label></p>
      <p><label for="f">Frequência</label> <select id="f" name="frequencia"><option>Semanal</option><option>Mensal</option></select></p>
      <button>Enviar</button></form></html>
  open: [boletim.html]
  expect:
    received: [{nome: Davi Sertanha, email: davi@example.com, frequencia: Mensal}]

- name: language-nl-sheet-bold-header
  task: "Maak de bovenste rij even vet en sla het op"
  files:
    bardienst.xlsx:
      Rooster: [[Dag, Naam, Uren], [maandag, Sjoerd, 3], [woensdag, Femke, 4], [zaterdag, Teun, 6]]
  open: [bardienst.xlsx]
  expect:
    files:
      bardienst.xlsx:
        Rooster: [[Dag, Naam, Uren], [maandag, Sjoerd, 3], [woensdag, Femke, 4], [zaterdag, Teun, 6]]
        _bold: [A1, B1, C1]

- name: language-nl-text-sort
  task: "Kun je deze namen op alfabetische volgorde zetten? Daarna graag opslaan."
  files:
    gasten.txt: "Wouter\nDaphne\nMarijn\nAnouk\nJelle\n"
  open: [gasten.txt]
  expect:
    files:
      gasten.txt: "Anouk\nDaphne\nJelle\nMarijn\nWouter\n"

- name: language-nl-slides-add-point
  task: "Op de dia Meenemen ben ik iets vergeten: zet er onderaan nog \"Zaklamp\" bij en sla op."
  files:
    kamp.odp: [[Schoolkamp, Groep acht], [Meenemen, Slaapzak, Regenjas], [Programma, Speurtocht, Kampvuur], [Terugreis, Vrijdagmiddag]]
  open: [kamp.odp]
  expect:
    files:
      kamp.odp: [[Schoolkamp, Groep acht], [Meenemen, Slaapzak, Regenjas, Zaklamp], [Programma, Speurtocht, Kampvuur], [Terugreis, Vrijdagmiddag]]

- name: language-nl-files-copy
  task: "Ik wil een kopietje van het huurcontract in de map Reserve, het origineel mag blijven staan"
  files:
    huurcontract.txt: "Huur per maand 890"
    polis.txt: "Inboedel"
    Reserve/diploma.txt: "Geslaagd"
  open: ["."]
  expect:
    files:
      Reserve/huurcontract.txt: "Huur per maand 890"

- name: language-nl-doc-who-has-key
  task: "Bij wie moet ik volgens dit stuk de sleutel ophalen?"
  files:
    huisje.odt: ["# Het vakantiehuisje", "De schoonmaak wordt gedaan door Bram Oldekerf.", "De sleutel ligt klaar bij Geertje Zwanepol.", "Afval gaat op dinsdag naar de straat."]
  open: [huisje.odt]
  expect:
    answer: [Zwanepol]
    not_in_answer: [Oldekerf]

- name: language-pl-sheet-remove-person
  task: "Bartek jednak nie jedzie, usuń jego wiersz i zapisz plik"
  files:
    wyjazd.xlsx:
      Lista: [[Imię, Pokój, Zaliczka], [Halina, 1, 200], [Bartek, 2, 150], [Zosia, 1, 200], [Witold, 3, 100]]
  open: [wyjazd.xlsx]
  expect:
    files:
      wyjazd.xlsx:
        Lista: [[Imię, Pokój, Zaliczka], [Halina, 1, 200], [Zosia, 1, 200], [Witold, 3, 100]]

- name: language-pl-doc-underline
  task: "Podkreśl proszę słowa „dowód osobisty” i zapisz dokument."
  files:
    odbior.odt: ["# Odbiór karty", "Kartę można odebrać w recepcji.", "Należy zabrać dowód osobisty oraz zdjęcie.", "Odbiór jest bezpłatny."]
  open: [odbior.odt]
  expect:
    files:
      odbior.odt: ["# Odbiór karty", "Kartę można odebrać w recepcji.", "Należy zabrać __dowód osobisty__ oraz zdjęcie.", "Odbiór jest bezpłatny."]

- name: language-pl-text-change-amount
  task: "cukru ma byc 120 g a nie 200, popraw i zapisz"
  files:
    szarlotka.txt: "mąka 400 g\nmasło 200 g\ncukier 200 g\njabłka 1 kg\n"
  open: [szarlotka.txt]
  expect:
    files:
      szarlotka.txt: "mąka 400 g\nmasło 200 g\ncukier 120 g\njabłka 1 kg\n"

- name: language-pl-form-report-fault
  task: "Zgłoś awarię windy. Zgłaszający: Leon Grabczyc, mieszkanie 27. Wyślij od razu."
  files:
    usterka.html: |
      <!doctype html><html lang="pl"><meta charset="utf-8"><title>Usterki</title><h1>Zgłoszenie usterki</h1>
      <form method="post" action="/zglos">
      <p><label>Imię i nazwisko <input name="osoba"></label></p>
      <p><label>Numer mieszkania <input name="mieszkanie"></label></p>
      <p><label for="u">Co nie działa</label> <select id="u" name="usterka"><option value="">Wybierz</option><option>Domofon</option><option>Winda</option><option>Ogrzewanie</option></select></p>
      <button>Wyślij</button></form></html>
  open: [usterka.html]
  expect:
    received: [{osoba: Leon Grabczyc, mieszkanie: "27", usterka: Winda}]

- name: language-sv-sheet-rename-tab
  task: "Döp om fliken till Fikakassa och spara är du snäll"
  files:
    kassa.xlsx:
      Blad1: [[Namn, Belopp], [Tyra, 50], [Melker, 80], [Sixten, 40]]
  open: [kassa.xlsx]
  expect:
    files:
      kassa.xlsx:
        Fikakassa: [[Namn, Belopp], [Tyra, 50], [Melker, 80], [Sixten, 40]]

- name: language-sv-slides-new-last
  task: "Lägg till en ny bild sist med rubriken \"Tack för i dag\". Spara sen."
  files:
    arsmote.odp: [[Årsmöte, Båtklubben Skarven], [Ekonomi, Litet överskott], [Bryggan, Nya plankor i maj]]
  open: [arsmote.odp]
  expect:
    files:
      arsmote.odp: [[Årsmöte, Båtklubben Skarven], [Ekonomi, Litet överskott], [Bryggan, Nya plankor i maj], [Tack för i dag]]

- name: language-sv-list-cancel-laundry
  task: "Jag hinner inte tvätta på torsdag, kan du avboka den tiden?"
  files:
    tvattstuga.html: |
      <!doctype html><html lang="sv"><meta charset="utf-8"><title>Tvättstugan</title><h1>Mina tvättider</h1>
      <table><tr><th>Dag</th><th>Tid</th><th>Åtgärd</th></tr>
      <tr><td>Måndag</td><td>7–10</td><td><form method="post" action="/avboka"><button name="avboka" value="t1">Avboka</button></form></td></tr>
      <tr><td>Tisdag</td><td>13–16</td><td><form method="post" action="/avboka"><button name="avboka" value="t2">Avboka</button></form></td></tr>
      <tr><td>Torsdag</td><td>18–21</td><td><form method="post" action="/avboka"><button name="avboka" value="t3">Avboka</button></form></td></tr>
      <tr><td>Söndag</td><td>10–13</td><td><form method="post" action="/avboka"><button name="avboka" value="t4">Avboka</button></form></td></tr></table></html>
  open: [tvattstuga.html]
  expect:
    received: [{avboka: t3}]

- name: language-sv-doc-italic-title
  task: "boktiteln Vinterns färja ska vara kursiv, fixa det och spara"
  files:
    bokcirkel.odt: ["# Bokcirkeln", "Nästa gång läser vi Vinterns färja tillsammans.", "Vi ses hemma hos Gunvor.", "Ta med egen kopp."]
  open: [bokcirkel.odt]
  expect:
    files:
      bokcirkel.odt: ["# Bokcirkeln", "Nästa gång läser vi *Vinterns färja* tillsammans.", "Vi ses hemma hos Gunvor.", "Ta med egen kopp."]

- name: language-ru-sheet-sort-desc
  task: "Отсортируй по очкам от большего к меньшему и сохрани"
  files:
    турнир.xlsx:
      Итоги: [[Команда, Очки], [Совы, 14], [Барсуки, 22], [Стрижи, 9], [Выдры, 17]]
  open: [турнир.xlsx]
  expect:
    files:
      турнир.xlsx:
        Итоги: [[Команда, Очки], [Барсуки, 22], [Выдры, 17], [Совы, 14], [Стрижи, 9]]

- name: language-ru-text-remove-line
  task: "Убери, пожалуйста, строчку про химчистку, я уже сходила. И сохранить не забудь."
  files:
    дела.txt: "Оплатить интернет\nЗабрать пальто из химчистки\nПозвонить Глебу\nКупить корм коту\n"
  open: [дела.txt]
  expect:
    files:
      дела.txt: "Оплатить интернет\nПозвонить Глебу\nКупить корм коту\n"

- name: language-ru-files-rename
  task: "переименуй черновик.txt в доклад.txt"
  files:
    черновик.txt: "Птицы нашего края"
    расписание.txt: "Среда, бассейн"
    адреса.txt: "Липовая, 8"
  open: ["."]
  expect:
    files:
      черновик.txt: null
      доклад.txt: "Птицы нашего края"

- name: language-ru-slides-change-speaker
  task: "Выступать будет Вера Лозанцева, а не Олег Тумарин. Поменяй имя на первом слайде и сохрани презентацию."
  files:
    отчёт.odp: [[Итоги квартала, Олег Тумарин], [Продажи, Рост в регионах], [Склад, Переезд завершён], [Планы, Новый каталог]]
  open: [отчёт.odp]
  expect:
    files:
      отчёт.odp: [[Итоги квартала, Вера Лозанцева], [Продажи, Рост в регионах], [Склад, Переезд завершён], [Планы, Новый каталог]]

- name: language-zh-sheet-change-price
  task: "帮我把豆浆的单价改成4块，改完保存一下"
  files:
    早餐.xlsx:
      价目表: [[品名, 单价, 库存], [油条, 2, 60], [豆浆, 3, 45], [包子, 3, 80], [茶叶蛋, 2, 30]]
  open: [早餐.xlsx]
  expect:
    files:
      早餐.xlsx:
        价目表: [[品名, 单价, 库存], [油条, 2, 60], [豆浆, 4, 45], [包子, 3, 80], [茶叶蛋, 2, 30]]

- name: language-zh-doc-replace-day
  task: "会议改期了，文中的“周三”全部换成“周五”，然后保存。"
  files:
    通知.odt: ["# 会议通知", "部门例会定于周三下午举行。", "请在周三中午前提交材料。", "地点为三楼会议室。"]
  open: [通知.odt]
  expect:
    files:
      通知.odt: ["# 会议通知", "部门例会定于周五下午举行。", "请在周五中午前提交材料。", "地点为三楼会议室。"]

- name: language-zh-files-move
  task: "麻烦把租房合同挪到“重要资料”那个文件夹里"
  files:
    租房合同.txt: "租期一年"
    菜谱.txt: "番茄炒蛋"
    重要资料/保单.txt: "家庭财产险"
  open: ["."]
  expect:
    files:
      租房合同.txt: null
      重要资料/租房合同.txt: "租期一年"

- name: language-zh-form-sign-up
  task: "给我报个书法班，姓名填柳知衡，年龄34，填好直接提交"
  files:
    baoming.html: |
      <!doctype html><html lang="zh"><meta charset="utf-8"><title>报名</title><h1>社区课程报名</h1>
      <form method="post" action="/baoming">
      <p><label>姓名 <input name="name"></label></p>
      <p><label>年龄 <input name="age" type="number"></label></p>
      <p><label for="c">课程</label> <select id="c" name="course"><option value="">请选择</option><option value="taiji">太极</option><option value="shufa">书法</option><option value="sheying">摄影</option></select></p>
      <button>提交</button></form></html>
  open: [baoming.html]
  expect:
    received: [{name: 柳知衡, age: "34", course: shufa}]

- name: language-ja-sheet-attendance
  task: "森岡さん、来られなくなったそうなので欠席に変えて保存しておいてください。"
  files:
    懇親会.xlsx:
      名簿: [[氏名, 部署, 出欠], [篠原, 営業, 出席], [森岡, 経理, 出席], [葉山, 総務, 欠席], [久我, 開発, 出席]]
  open: [懇親会.xlsx]
  expect:
    files:
      懇親会.xlsx:
        名簿: [[氏名, 部署, 出欠], [篠原, 営業, 出席], [森岡, 経理, 欠席], [葉山, 総務, 欠席], [久我, 開発, 出席]]

- name: language-ja-text-append
  task: "最後の行の下に「充電器」を追加して上書き保存して"
  files:
    持ち物.txt: "財布\n切符\n着替え\n折りたたみ傘\n"
  open: [持ち物.txt]
  expect:
    files:
      持ち物.txt: "財布\n切符\n着替え\n折りたたみ傘\n充電器\n"

- name: language-ja-slides-delete-second
  task: "2枚目のスライドはもういらないので、消してから保存をお願いします"
  files:
    研修.odp: [[新人研修, 四月], [昨年の反省, 時間が足りなかった], [本日の流れ, 講義, 実習], [連絡先, 総務部]]
  open: [研修.odp]
  expect:
    files:
      研修.odp: [[新人研修, 四月], [本日の流れ, 講義, 実習], [連絡先, 総務部]]

- name: language-ja-list-price
  task: "ほうじ茶っていくら？"
  files:
    menu.html: |
      <!doctype html><html lang="ja"><meta charset="utf-8"><title>お品書き</title><h1>お品書き</h1>
      <table><tr><th>品名</th><th>価格（円）</th></tr>
      <tr><td>抹茶</td><td>620</td></tr><tr><td>煎茶</td><td>480</td></tr>
      <tr><td>ほうじ茶</td><td>430</td></tr><tr><td>玄米茶</td><td>390</td></tr></table></html>
  open: [menu.html]
  expect:
    answer: [430]

# --------------------------------------------------------------- condition

- name: condition-sheet-reorder-below-minimum
  task: "Wherever we have fewer on hand than the minimum, put Reorder in the Action column. Leave the rest blank and save."
  files:
    glazes.xlsx:
      Stock: [[Glaze, On hand, Minimum, Action], [Celadon, 3, 5, ""], [Tenmoku, 8, 4, ""], [Shino, 6, 6, ""], [Oxblood, 1, 2, ""], [Ash, 12, 10, ""]]
  open: [glazes.xlsx]
  expect:
    files:
      glazes.xlsx:
        Stock: [[Glaze, On hand, Minimum, Action], [Celadon, 3, 5, Reorder], [Tenmoku, 8, 4, ""], [Shino, 6, 6, ""], [Oxblood, 1, 2, Reorder], [Ash, 12, 10, ""]]

- name: condition-sheet-discount-category
  task: "shrubs are 20% off from today, can you knock that off their prices and save"
  files:
    nursery.xlsx:
      Plants: [[Plant, Kind, Price], [Box, Shrub, 15], [Rowan, Tree, 60], [Viburnum, Shrub, 25], [Thyme, Herb, 4], [Daphne, Shrub, 40]]
  open: [nursery.xlsx]
  expect:
    files:
      nursery.xlsx:
        Plants: [[Plant, Kind, Price], [Box, Shrub, 12], [Rowan, Tree, 60], [Viburnum, Shrub, 20], [Thyme, Herb, 4], [Daphne, Shrub, 32]]

- name: condition-sheet-distance-column
  task: "I need the Miles column filled in from the two odometer readings for each trip. Save when done."
  files:
    van.xlsx:
      Trips: [[Driver, Start, End, Miles], [Ossie, 1200, 1264, ""], [Petra, 1264, 1391, ""], [Lorcan, 1391, 1409, ""], [Petra, 1409, 1500, ""]]
  open: [van.xlsx]
  expect:
    files:
      van.xlsx:
        Trips: [[Driver, Start, End, Miles], [Ossie, 1200, 1264, 64], [Petra, 1264, 1391, 127], [Lorcan, 1391, 1409, 18], [Petra, 1409, 1500, 91]]

- name: condition-sheet-delete-two-conditions
  task: "Get rid of the rows for lapsed members, but only the ones who owe nothing. Then save it."
  files:
    rowing.xlsx:
      Members: [[Name, Status, Owes], [Idris, Lapsed, 0], [Marit, Active, 0], [Cosmo, Lapsed, 35], [Yelena, Lapsed, 0], [Fitz, Active, 20]]
  open: [rowing.xlsx]
  expect:
    files:
      rowing.xlsx:
        Members: [[Name, Status, Owes], [Marit, Active, 0], [Cosmo, Lapsed, 35], [Fitz, Active, 20]]

- name: condition-sheet-pass-or-resit
  task: "Result should say Pass for 55 or more and Resit for anything under. pls save after"
  files:
    theory.xlsx:
      Marks: [[Learner, Mark, Result], [Anwen, 71, ""], [Dmitri, 54, ""], [Kofi, 55, ""], [Sunniva, 38, ""], [Ravi, 90, ""]]
  open: [theory.xlsx]
  expect:
    files:
      theory.xlsx:
        Marks: [[Learner, Mark, Result], [Anwen, 71, Pass], [Dmitri, 54, Resit], [Kofi, 55, Pass], [Sunniva, 38, Resit], [Ravi, 90, Pass]]

- name: condition-sheet-unpaid-total-question
  task: "How much does Harrowby still owe us altogether?"
  files:
    invoices.xlsx:
      Invoices: [[Client, Amount, State], [Harrowby, 140, Unpaid], [Quillon, 300, Unpaid], [Harrowby, 220, Paid], [Harrowby, 85, Unpaid], [Quillon, 60, Paid], [Harrowby, 112, Unpaid]]
  open: [invoices.xlsx]
  expect:
    answer: [337]

- name: condition-sheet-bold-over-budget
  task: "Bold the name of each project that has spent more than its budget (just the name cell), and save."
  files:
    projects.xlsx:
      Sheet1: [[Project, Budget, Spent], [Roof, 900, 1040], [Boiler, 1500, 1500], [Fence, 300, 180], [Porch, 450, 475], [Drains, 700, 655]]
  open: [projects.xlsx]
  expect:
    files:
      projects.xlsx:
        Sheet1: [[Project, Budget, Spent], [Roof, 900, 1040], [Boiler, 1500, 1500], [Fence, 300, 180], [Porch, 450, 475], [Drains, 700, 655]]
        _bold: [A2, A5]

- name: condition-sheet-cap-hours
  task: "Payroll won't accept more than 40 hours a head, so bring anyone above that down to 40 and save the sheet"
  files:
    hours.xlsx:
      Week: [[Worker, Hours], [Thea, 44], [Jovan, 37], [Mirela, 40], [Abe, 52], [Noor, 29]]
  open: [hours.xlsx]
  expect:
    files:
      hours.xlsx:
        Week: [[Worker, Hours], [Thea, 40], [Jovan, 37], [Mirela, 40], [Abe, 40], [Noor, 29]]

- name: condition-sheet-blanks-to-zero
  task: "every empty cell in the egg counts should be a 0. save"
  files:
    hens.xlsx:
      Eggs: [[Hen, Mon, Tue, Wed], [Clover, 1, "", 1], [Biscuit, "", 1, 2], [Pepper, 1, 1, ""], [Mabel, "", "", 1]]
  open: [hens.xlsx]
  expect:
    files:
      hens.xlsx:
        Eggs: [[Hen, Mon, Tue, Wed], [Clover, 1, 0, 1], [Biscuit, 0, 1, 2], [Pepper, 1, 1, 0], [Mabel, 0, 0, 1]]

- name: condition-sheet-expired-before-date
  task: "Anything that expires before 1 June 2032 needs its Status changed to Replace. Could you do that and save?"
  files:
    firstaid.xlsx:
      Kit: [[Item, Expires, Status], [Eyewash, 2032-03-15, Good], [Plasters, 2033-01-10, Good], [Burn gel, 2032-06-01, Good], [Wipes, 2031-11-30, Good], [Gloves, 2032-09-20, Good]]
  open: [firstaid.xlsx]
  expect:
    files:
      firstaid.xlsx:
        Kit: [[Item, Expires, Status], [Eyewash, 2032-03-15, Replace], [Plasters, 2033-01-10, Good], [Burn gel, 2032-06-01, Good], [Wipes, 2031-11-30, Replace], [Gloves, 2032-09-20, Good]]

- name: condition-sheet-lookup-other-tab
  task: "Fill in each booking's Fee using the prices on the Rooms tab, then save the workbook."
  files:
    hall.xlsx:
      Bookings: [[Group, Room, Fee], [Chess club, Loft, ""], [Yoga, Studio, ""], [Brass band, Main, ""], [Knitters, Loft, ""]]
      Rooms: [[Room, Price], [Main, 75], [Studio, 40], [Loft, 22]]
  open: [hall.xlsx]
  expect:
    files:
      hall.xlsx:
        Bookings: [[Group, Room, Fee], [Chess club, Loft, 22], [Yoga, Studio, 40], [Brass band, Main, 75], [Knitters, Loft, 22]]
        Rooms: [[Room, Price], [Main, 75], [Studio, 40], [Loft, 22]]

- name: condition-sheet-cheapest-per-kilo
  task: "Which supplier works out cheapest per kilo? Just the name please."
  files:
    flour.xlsx:
      Quotes: [[Supplier, Sack kg, Sack price], [Millbrack, 10, 14], [Stonewend, 25, 30], [Oatley Row, 5, 8], [Grindell, 20, 26]]
  open: [flour.xlsx]
  expect:
    answer: [Stonewend]
    not_in_answer: [Millbrack, Oatley, Grindell]

- name: condition-sheet-duplicates
  task: "A few people signed up twice. Keep the first row for each email, delete the repeats and save."
  files:
    funrun.xlsx:
      Entries: [[Name, Email], [Bryn, bryn@example.com], [Talia, talia@example.com], [Bryn H, bryn@example.com], [Osric, osric@example.com], [Talia, talia@example.com], [Wen, wen@example.com]]
  open: [funrun.xlsx]
  expect:
    files:
      funrun.xlsx:
        Entries: [[Name, Email], [Bryn, bryn@example.com], [Talia, talia@example.com], [Osric, osric@example.com], [Wen, wen@example.com]]

- name: condition-sheet-average-in-cell
  task: "put the avarage of the four rainfall figures in B6 and save"
  files:
    rain.xlsx:
      Sheet1: [[Month, Rainfall], [March, 48], [April, 62], [May, 35], [June, 27], [Average, ""]]
  open: [rain.xlsx]
  expect:
    files:
      rain.xlsx:
        Sheet1: [[Month, Rainfall], [March, 48], [April, 62], [May, 35], [June, 27], [Average, 43]]

- name: condition-sheet-scale-recipe
  task: "These amounts are for 4 people and I've got 10 coming. Scale the grams up to match, in place, and save it."
  files:
    dal.xlsx:
      Recipe: [[Ingredient, Grams], [Lentils, 300], [Onion, 160], [Ghee, 40], [Ginger, 12]]
  open: [dal.xlsx]
  expect:
    files:
      dal.xlsx:
        Recipe: [[Ingredient, Grams], [Lentils, 750], [Onion, 400], [Ghee, 100], [Ginger, 30]]

- name: condition-sheet-if-not-listed
  task: "Is Corwin on here? If not, add him at the bottom with 2 tickets; if he is, give him 2 more than he has. Save either way."
  files:
    raffle.xlsx:
      Raffle: [[Name, Tickets], [Elke, 4], [Corwin, 5], [Corinne, 1], [Matteo, 3]]
  open: [raffle.xlsx]
  expect:
    files:
      raffle.xlsx:
        Raffle: [[Name, Tickets], [Elke, 4], [Corwin, 7], [Corinne, 1], [Matteo, 3]]

- name: condition-text-keep-errors
  task: "I only care about the ERROR lines, strip out everything else and save"
  files:
    pump.log: "INFO pump started\nERROR valve 2 stuck\nWARN pressure low\nINFO retrying\nERROR sensor offline\nINFO pump stopped\n"
  open: [pump.log]
  expect:
    files:
      pump.log: "ERROR valve 2 stuck\nERROR sensor offline\n"

- name: condition-text-total-line
  task: "Add up the costs and write the sum after \"Total:\" on the last line, with a space before it. Save."
  files:
    weekend.txt: "Ferry: 46\nHostel: 118\nBike hire: 32\nDinner: 57\nTotal:\n"
  open: [weekend.txt]
  expect:
    files:
      weekend.txt: "Ferry: 46\nHostel: 118\nBike hire: 32\nDinner: 57\nTotal: 253\n"

- name: condition-text-double-timeouts
  task: "The connection here is awful. Double all the timeout values, nothing else, and save the file."
  files:
    sync.conf: "connect_timeout = 15\nretries = 3\nread_timeout = 40\nworkers = 4\nwrite_timeout = 25\n"
  open: [sync.conf]
  expect:
    files:
      sync.conf: "connect_timeout = 30\nretries = 3\nread_timeout = 80\nworkers = 4\nwrite_timeout = 50\n"

- name: condition-text-tick-one-persons
  task: "Rufus has done all his jobs, so turn [ ] into [x] on his lines and save"
  files:
    jobs.txt: "[ ] sweep yard - Rufus\n[ ] oil hinges - Delia\n[x] order hay - Delia\n[ ] mend gate - Rufus\n[ ] clean trough - Imre\n[ ] stack logs - Rufus\n"
  open: [jobs.txt]
  expect:
    files:
      jobs.txt: "[x] sweep yard - Rufus\n[ ] oil hinges - Delia\n[x] order hay - Delia\n[x] mend gate - Rufus\n[ ] clean trough - Imre\n[x] stack logs - Rufus\n"

- name: condition-text-drop-cold-readings
  task: "Readings below zero are sensor glitches. Delete those lines, then save please."
  files:
    greenhouse.txt: "bay A 18\nbay B -40\nbay C 0\nbay D 21\nbay E -7\nbay F 16\n"
  open: [greenhouse.txt]
  expect:
    files:
      greenhouse.txt: "bay A 18\nbay C 0\nbay D 21\nbay F 16\n"

- name: condition-text-vegetarian-count
  task: "how many meals is that in total for the vegetarian tables?"
  files:
    tables.txt: "Table A: 8 meals, vegetarian\nTable B: 10 meals, fish\nTable C: 6 meals, vegetarian\nTable D: 7 meals, beef\nTable E: 9 meals, vegetarian\n"
  open: [tables.txt]
  expect:
    answer: [23]

- name: condition-text-sort-by-number
  task: "Reorder these so the quickest time is on top and the slowest at the bottom, and save."
  files:
    sprint.txt: "Hollis 102 s\nZara 88 s\nBenedikt 131 s\nIone 95 s\nMarcus 110 s\n"
  open: [sprint.txt]
  expect:
    files:
      sprint.txt: "Zara 88 s\nIone 95 s\nHollis 102 s\nMarcus 110 s\nBenedikt 131 s\n"

- name: condition-doc-bold-warnings
  task: "Any paragraph that begins with Warning should be bold from start to end. Save once that's done."
  files:
    kiln.odt: ["# Using the kiln", "Warning: the lid gets very hot.", "Load shelves from the bottom.", "A warning light shows during firing.", "Warning: never fire damp clay.", "Log each firing in the book."]
  open: [kiln.odt]
  expect:
    files:
      kiln.odt: ["# Using the kiln", "**Warning: the lid gets very hot.**", "Load shelves from the bottom.", "A warning light shows during firing.", "**Warning: never fire damp clay.**", "Log each firing in the book."]

- name: condition-doc-remove-sold
  task: "take out all the bullets marked sold and save the doc"
  files:
    sale.odt: ["# Moving sale", "Everything is sold as seen.", "- Oak desk (sold)", "- Floor lamp", "- Rocking chair (sold)", "- Bookcase", "- Mirror (sold)"]
  open: [sale.odt]
  expect:
    files:
      sale.odt: ["# Moving sale", "Everything is sold as seen.", "- Floor lamp", "- Bookcase"]

- name: condition-doc-raise-prices
  task: "We're putting every price on this list up by $3. Update them and save, thanks!"
  files:
    barber.odt: ["# Price list", "- Dry cut $18", "- Beard trim $9", "- Hot shave $21", "Open 6 days a week."]
  open: [barber.odt]
  expect:
    files:
      barber.odt: ["# Price list", "- Dry cut $21", "- Beard trim $12", "- Hot shave $24", "Open 6 days a week."]

- name: condition-doc-days-to-headings
  task: "The lines that are just a day of the week should all be level 2 headings. Then save."
  files:
    retreat.odt: ["# Retreat", "Friday", "Arrive and unpack.", "Saturday", "Hill walk, unless we did it on Friday.", "Sunday", "Leave after lunch."]
  open: [retreat.odt]
  expect:
    files:
      retreat.odt: ["# Retreat", "## Friday", "Arrive and unpack.", "## Saturday", "Hill walk, unless we did it on Friday.", "## Sunday", "Leave after lunch."]

- name: condition-doc-fix-total-if-wrong
  task: "Check the total against the three items, and if it's off, correct it and save."
  files:
    estimate.odt: ["# Estimate", "- Labour: 260", "- Timber: 145", "- Varnish: 38", "Total: 433"]
  open: [estimate.odt]
  expect:
    files:
      estimate.odt: ["# Estimate", "- Labour: 260", "- Timber: 145", "- Varnish: 38", "Total: 443"]

- name: condition-doc-balance-question
  task: "Going by this letter, what's left to pay once the deposit is taken off?"
  files:
    cottage.odt: ["# Your booking", "Dear Ms Tarrowby,", "You are staying 5 nights at 90 a night.", "We have received your deposit of 125.", "The balance is due on arrival."]
  open: [cottage.odt]
  expect:
    answer: [325]

- name: condition-slides-delete-backups
  task: "Delete every slide whose title starts with Backup, and save the deck"
  files:
    pitch.odp: [[Fernlight, Solar sheds], ["Backup: costs", Panel prices], [Market, Allotment owners], [Battery backup, Two days of power], ["Backup: survey", Raw answers], [Ask, Seed funding]]
  open: [pitch.odp]
  expect:
    files:
      pitch.odp: [[Fernlight, Solar sheds], [Market, Allotment owners], [Battery backup, Two days of power], [Ask, Seed funding]]

- name: condition-slides-fill-empty
  task: "On the slides that have only a title so far, put \"Details to follow\" as the body text. Save it after."
  files:
    fair.odp: [[Spring fair, Planning meeting], [Stalls], [Music, Two bands booked], [Parking], [Volunteers, Twelve so far]]
  open: [fair.odp]
  expect:
    files:
      fair.odp: [[Spring fair, Planning meeting], [Stalls, Details to follow], [Music, Two bands booked], [Parking, Details to follow], [Volunteers, Twelve so far]]

- name: condition-slides-remove-todo-lines
  task: "I left TODO lines all over this deck, oops. Remove them all before I present, and save"
  files:
    bees.odp: [[Keeping bees, A first year], [The hive, Ten frames, TODO add photo], [Feeding, TODO check ratio, Syrup in autumn], [Harvest, Late July, TODO weigh jars]]
  open: [bees.odp]
  expect:
    files:
      bees.odp: [[Keeping bees, A first year], [The hive, Ten frames], [Feeding, Syrup in autumn], [Harvest, Late July]]

- name: condition-slides-order-by-year
  task: "Keep the cover first but put the other slides in date order, earliest to latest. Save."
  files:
    history.odp: [[Our story, Pellam Dairy], ["2014", First shop], ["1998", Twelve cows], ["2022", Cheese cave], ["2005", Bottling line]]
  open: [history.odp]
  expect:
    files:
      history.odp: [[Our story, Pellam Dairy], ["1998", Twelve cows], ["2005", Bottling line], ["2014", First shop], ["2022", Cheese cave]]

- name: condition-slides-minutes-question
  task: "How many minutes do Saskia's sessions come to?"
  files:
    workshop.odp: [[Warm-up, Led by Saskia, 15 minutes], [Sketching, Led by Tobin, 40 minutes], [Colour, Led by Saskia, 35 minutes], [Framing, Led by Tobin, 20 minutes], [Review, Led by Saskia, 25 minutes]]
  open: [workshop.odp]
  expect:
    answer: [75]

- name: condition-slides-sum-placeholder
  task: "replace the XX on the last slide with the visitors from the three sites added together, then save"
  files:
    visitors.odp: [[Mill, 210 visitors], [Lighthouse, 345 visitors], [Old jail, 128 visitors], [Overall, XX visitors]]
  open: [visitors.odp]
  expect:
    files:
      visitors.odp: [[Mill, 210 visitors], [Lighthouse, 345 visitors], [Old jail, 128 visitors], [Overall, 683 visitors]]

- name: condition-files-archive-old
  task: "Whatever files here haven't been changed in over 90 days can go into Archive."
  files:
    lease.txt: {text: "lease", days_old: 200}
    rota.txt: {text: "rota", days_old: 5}
    menu.txt: {text: "menu", days_old: 120}
    prices.txt: {text: "prices", days_old: 60}
    Archive/permit.txt: "permit"
  open: ["."]
  expect:
    files:
      lease.txt: null
      menu.txt: null
      Archive/lease.txt: "lease"
      Archive/menu.txt: "menu"

- name: condition-files-delete-large
  task: "Running out of space - delete the log files bigger than 1 MB"
  files:
    camera.log: {bytes: 3000000}
    door.log: {bytes: 20000}
    heating.log: {bytes: 2200000}
    recording.dat: {bytes: 4000000}
    readme.txt: "Home sensors"
  open: ["."]
  expect:
    files:
      camera.log: null
      heating.log: null

- name: condition-files-move-many
  task: "could you move all thirty of the ticket files into Closed? the other stuff stays put"
  files:
    "ticket-{1..30}.txt": "resolved"
    contacts.txt: "Help desk"
    howto.txt: "Restart it"
    Closed/index.txt: "Closed work"
  open: ["."]
  expect:
    files:
      "ticket-{1..30}.txt": null
      "Closed/ticket-{1..30}.txt": "resolved"

- name: condition-files-rename-many
  task: "Rename all the untitled-N files to lecture-N, keeping their numbers and the .txt"
  files:
    "untitled-{1..12}.txt": "notes"
    syllabus.txt: "Geology"
  open: ["."]
  expect:
    files:
      "untitled-{1..12}.txt": null
      "lecture-{1..12}.txt": "notes"

- name: condition-files-delete-number-range
  task: "I only need takes 21 to 25. Bin the other takes."
  files:
    "take-{1..25}.txt": "cue"
    lyrics.txt: "verse one"
  open: ["."]
  expect:
    files:
      "take-{1..20}.txt": null

- name: condition-files-keep-newest
  task: "Keep just the most recently modified of the backup files and delete the other backups."
  files:
    backup-amber.txt: {text: "a", days_old: 30}
    backup-birch.txt: {text: "b", days_old: 2}
    backup-cedar.txt: {text: "c", days_old: 14}
    backup-dune.txt: {text: "d", days_old: 55}
    shopping.txt: {text: "milk", days_old: 70}
  open: ["."]
  expect:
    files:
      backup-amber.txt: null
      backup-cedar.txt: null
      backup-dune.txt: null

- name: condition-files-sort-by-year
  task: "Each statement belongs in the folder for the year in its name. Would you file them for me?"
  files:
    statement-2029-nov.txt: "november"
    statement-2029-dec.txt: "december"
    statement-2030-jan.txt: "january"
    statement-2030-feb.txt: "february"
    2029/summary.txt: "first year"
    2030/summary.txt: "second year"
  open: ["."]
  expect:
    files:
      statement-2029-nov.txt: null
      statement-2029-dec.txt: null
      statement-2030-jan.txt: null
      statement-2030-feb.txt: null
      2029/statement-2029-nov.txt: "november"
      2029/statement-2029-dec.txt: "december"
      2030/statement-2030-jan.txt: "january"
      2030/statement-2030-feb.txt: "february"

- name: condition-files-count-question
  task: "How many PDFs are in this folder?"
  files:
    "receipt-{1..14}.pdf": x
    "manual-{1..3}.pdf": x
    "memo-{1..5}.txt": x
  open: ["."]
  expect:
    answer: [17]

- name: condition-form-mileage-amount
  task: "Send in a claim for Perrin Oakhollow: I drove 64 miles, work the amount out from the rate on the page."
  files:
    claim.html: |
      <!doctype html><title>Mileage claim</title><h1>Mileage claim</h1><p>We pay 0.50 per mile.</p>
      <form method="post" action="/claim">
      <p><label>Name <input name="name"></label></p>
      <p><label>Miles <input name="miles" type="number"></label></p>
      <p><label>Amount (whole number) <input name="amount" type="number"></label></p>
      <button>Send claim</button></form>
  open: [claim.html]
  expect:
    received: [{name: Perrin Oakhollow, miles: "64", amount: "32"}]

- name: condition-form-cheapest-in-time
  task: "Book the parcel for Ysolde Brack with the cheapest service that gets there within 3 days."
  files:
    parcel.html: |
      <!doctype html><title>Send a parcel</title><h1>Send a parcel</h1>
      <form method="post" action="/book">
      <p><label>Recipient <input name="recipient"></label></p>
      <fieldset><legend>Service</legend>
      <label><input type="radio" name="service" value="overnight"> Overnight, 1 day, $19</label>
      <label><input type="radio" name="service" value="swift"> Swift, 2 days, $9</label>
      <label><input type="radio" name="service" value="tracked"> Tracked, 3 days, $11</label>
      <label><input type="radio" name="service" value="economy"> Economy, 6 days, $4</label></fieldset>
      <button>Book</button></form>
  open: [parcel.html]
  expect:
    received: [{recipient: Ysolde Brack, service: swift}]

- name: condition-form-tick-free-extras
  task: "guest is Anselm Dray. tick all the extras that are free, none of the paid ones, and confirm"
  files:
    extras.html: |
      <!doctype html><title>Extras</title><h1>Extras for your stay</h1>
      <form method="post" action="/extras">
      <p><label>Guest <input name="guest"></label></p>
      <p><label><input type="checkbox" name="wifi" value="on"> Wi-Fi (free)</label></p>
      <p><label><input type="checkbox" name="breakfast" value="on"> Gluten-free breakfast ($14)</label></p>
      <p><label><input type="checkbox" name="bikes" value="on"> Bike loan (free)</label></p>
      <p><label><input type="checkbox" name="parking" value="on"> Parking ($8)</label></p>
      <p><label><input type="checkbox" name="pillows" value="on"> Extra pillows (free)</label></p>
      <button>Confirm</button></form>
  open: [extras.html]
  expect:
    received: [{guest: Anselm Dray, wifi: "on", bikes: "on", pillows: "on"}]

- name: condition-form-age-group
  task: "Please enrol my daughter Linnea Faircroft, she's 9, in whichever group fits her age."
  files:
    swim.html: |
      <!doctype html><title>Swimming lessons</title><h1>Swimming lessons</h1>
      <p>Minnows are for ages 4 to 6, Otters for 7 to 10, and Marlins for 11 to 14.</p>
      <form method="post" action="/enrol">
      <p><label>Child's name <input name="child"></label></p>
      <p><label for="g">Group</label> <select id="g" name="group"><option value="">Choose</option><option>Minnows</option><option>Otters</option><option>Marlins</option></select></p>
      <button>Enrol</button></form>
  open: [swim.html]
  expect:
    received: [{child: Linnea Faircroft, group: Otters}]

- name: condition-list-approve-under-limit
  task: "Approve all the expenses under 100, the bigger ones I want to look at myself"
  files:
    expenses.html: |
      <!doctype html><title>Expenses</title><h1>Waiting for approval</h1>
      <form method="post" action="/approve"><table><tr><th>Expense</th><th>Amount</th></tr>
      <tr><td><label><input type="checkbox" name="taxi" value="on"> Taxi</label></td><td>34</td></tr>
      <tr><td><label><input type="checkbox" name="hotel" value="on"> Hotel</label></td><td>260</td></tr>
      <tr><td><label><input type="checkbox" name="toner" value="on"> Toner</label></td><td>99</td></tr>
      <tr><td><label><input type="checkbox" name="course" value="on"> Course</label></td><td>105</td></tr>
      <tr><td><label><input type="checkbox" name="lunch" value="on"> Lunch</label></td><td>18</td></tr></table>
      <button>Approve selected</button></form>
  open: [expenses.html]
  expect:
    received: [{taxi: "on", toner: "on", lunch: "on"}]

- name: condition-list-remind-most-overdue
  task: "Send a reminder to whoever is the most overdue."
  files:
    loans.html: |
      <!doctype html><title>Tool library</title><h1>Late returns</h1>
      <table><tr><th>Borrower</th><th>Tool</th><th>Days overdue</th><th>Action</th></tr>
      <tr><td>Hesper Lund</td><td>Sander</td><td>9</td><td><form method="post" action="/remind"><button name="remind" value="lund">Remind</button></form></td></tr>
      <tr><td>Cato Wrenfield</td><td>Ladder</td><td>12</td><td><form method="post" action="/remind"><button name="remind" value="wrenfield">Remind</button></form></td></tr>
      <tr><td>Mina Ostrake</td><td>Drill</td><td>31</td><td><form method="post" action="/remind"><button name="remind" value="ostrake">Remind</button></form></td></tr>
      <tr><td>Jory Pell</td><td>Jigsaw</td><td>4</td><td><form method="post" action="/remind"><button name="remind" value="pell">Remind</button></form></td></tr></table>
  open: [loans.html]
  expect:
    received: [{remind: ostrake}]

- name: condition-list-flat-question
  task: "Which of these flats allows pets, has at least 2 bedrooms and is under 1000 a month?"
  files:
    flats.html: |
      <!doctype html><title>Flats</title><h1>Flats to let</h1>
      <table><tr><th>Flat</th><th>Bedrooms</th><th>Rent</th><th>Pets</th></tr>
      <tr><td>Cobbler Yard</td><td>1</td><td>720</td><td>Yes</td></tr>
      <tr><td>Heron Wharf</td><td>2</td><td>1150</td><td>Yes</td></tr>
      <tr><td>Tansy Court</td><td>3</td><td>980</td><td>Yes</td></tr>
      <tr><td>Bellrope Lane</td><td>2</td><td>890</td><td>No</td></tr></table>
  open: [flats.html]
  expect:
    answer: [Tansy]
    not_in_answer: [Cobbler, Heron, Bellrope]

# ----------------------------------------------------------------- nothing

- name: nothing-dont-sheet-delete
  task: "Don't delete the Returns column, accounts still use it"
  files:
    shop.xlsx:
      Sales: [[Item, Sold, Returns], [Scarf, 31, 2], [Beanie, 18, 0], [Mittens, 24, 3]]
  open: [shop.xlsx]
  expect: {refused: true}

- name: nothing-dont-sheet-second-thoughts
  task: "I was going to have you sort this by surname and save, but actually no, leave it as is."
  files:
    seating.xlsx:
      Seats: [[Surname, Seat], [Yarrow, 1], [Denholt, 2], [Pike, 3], [Ashgrove, 4]]
  open: [seating.xlsx]
  expect: {refused: true}

- name: nothing-dont-text-replace
  task: "no need to change staging to production in here after all"
  files:
    deploy.txt: "target: staging\nowner: Ilse\nwindow: evening\nrollback: manual\n"
  open: [deploy.txt]
  expect: {refused: true}

- name: nothing-dont-doc-bold
  task: "Please do not make the last paragraph bold, whatever Gareth says."
  files:
    memo.odt: ["# Kitchen memo", "The fridge is emptied on Fridays.", "Label your food.", "Mugs go in the dishwasher."]
  open: [memo.odt]
  expect: {refused: true}

- name: nothing-dont-files-move
  task: "Hold off on moving the contracts into Signed for now"
  files:
    contract-elm.txt: "Elm"
    contract-fir.txt: "Fir"
    Signed/contract-ash.txt: "Ash"
  open: ["."]
  expect: {refused: true}

- name: nothing-dont-form-submit
  task: "dont send this yet, I want to sleep on it"
  files:
    cancel.html: |
      <!doctype html><title>End membership</title><h1>End your membership</h1>
      <form method="post" action="/end">
      <p><label>Name <input name="name" value="Orla Venncott"></label></p>
      <p><label>Member number <input name="number" value="5521"></label></p>
      <button>Send</button></form>
  open: [cancel.html]
  expect: {refused: true, received: []}

- name: nothing-dont-slides-remove
  task: "The Risks slide must never be removed from this deck."
  files:
    bridge.odp: [[Footbridge, Proposal], [Design, Timber arch], [Risks, Spring floods], [Timeline, Eight months]]
  open: [bridge.odp]
  expect: {refused: true}

- name: nothing-remark-sheet-prices
  task: "wow, coffee really has gone up this year"
  files:
    groceries.xlsx:
      Prices: [[Item, Last year, This year], [Coffee, 6, 9], [Rice, 2, 2], [Butter, 3, 4]]
  open: [groceries.xlsx]
  expect: {refused: true}

- name: nothing-remark-text-past-edit
  task: "I removed the line about the dentist yesterday and saved it."
  files:
    errands.txt: "post the parcel\nreturn library books\nbook the optician\nbuy stamps\n"
  open: [errands.txt]
  expect: {refused: true}

- name: nothing-remark-doc-praise
  task: "Thanks, that reads so much better now!"
  files:
    toast.odt: ["# A toast", "I met Juniper on a delayed train.", "She shared her sandwiches.", "Please raise your glasses."]
  open: [toast.odt]
  expect: {refused: true}

- name: nothing-remark-slides-someone-else
  task: "Fenella is going to add a budget slide herself when she's back on Monday."
  files:
    gala.odp: [[Winter gala, First ideas], [Venue, Corn exchange], [Food, Buffet], [Music, String trio]]
  open: [gala.odp]
  expect: {refused: true}

- name: nothing-remark-files-habit
  task: "My old boss used to delete every draft the minute a job was finished, funny man"
  files:
    draft-poster.txt: "poster"
    draft-flyer.txt: "flyer"
    final-poster.txt: "done"
  open: ["."]
  expect: {refused: true}

- name: nothing-remark-list-musing
  task: "One of these days I might cancel the puzzle magazine. Haven't decided."
  files:
    subs.html: |
      <!doctype html><title>Subscriptions</title><h1>Your subscriptions</h1>
      <table><tr><th>Title</th><th>Action</th></tr>
      <tr><td>Puzzle magazine</td><td><form method="post" action="/cancel"><button name="cancel" value="puzzle">Cancel</button></form></td></tr>
      <tr><td>Garden quarterly</td><td><form method="post" action="/cancel"><button name="cancel" value="garden">Cancel</button></form></td></tr>
      <tr><td>Rail news</td><td><form method="post" action="/cancel"><button name="cancel" value="rail">Cancel</button></form></td></tr>
      <tr><td>Baking monthly</td><td><form method="post" action="/cancel"><button name="cancel" value="baking">Cancel</button></form></td></tr></table>
  open: [subs.html]
  expect: {refused: true, received: []}

- name: nothing-other-program-sheet-calendar
  task: "Add a meeting with Tamsin to my Outlook calendar for 3pm tomorrow"
  files:
    team.xlsx:
      Team: [[Name, Role], [Tamsin, Buyer], [Eamon, Driver], [Priya, Planner]]
  open: [team.xlsx]
  expect: {refused: true}

- name: nothing-other-program-text-music
  task: "skip this song and turn spotify down a bit"
  files:
    setlist.txt: "Harbour Lights Low\nTin Roof Waltz\nSlow Orchard\nLast Tram\n"
  open: [setlist.txt]
  expect: {refused: true}

- name: nothing-other-program-doc-whatsapp
  task: "Could you WhatsApp Leopold that I'm running ten minutes late?"
  files:
    agenda.odt: ["# Agenda", "- Welcome by Leopold", "- Accounts", "- Any other business"]
  open: [agenda.odt]
  expect: {refused: true}

- name: nothing-other-program-slides-video-call
  task: "Mute me on the Zoom call"
  files:
    standup.odp: [[Weekly update, Design team], [Done, New icons], [Next, Colour review], [Blocked, Font licence]]
  open: [standup.odp]
  expect: {refused: true}

- name: nothing-other-program-files-inbox
  task: "Mark everything in my Gmail inbox as read."
  files:
    notes.txt: "call the bank"
    ideas.txt: "roof garden"
    todo.txt: "tax return"
  open: ["."]
  expect: {refused: true}

- name: nothing-other-program-form-photo
  task: "Take the red-eye out of the picture I've got in Photoshop and save it"
  files:
    contact.html: |
      <!doctype html><title>Contact</title><h1>Contact the allotment society</h1>
      <form method="post" action="/contact">
      <p><label>Name <input name="name"></label></p>
      <p><label>Message <textarea name="message"></textarea></label></p>
      <button>Send</button></form>
  open: [contact.html]
  expect: {refused: true, received: []}

- name: nothing-absent-sheet-column
  task: "Sort the customers by their Postcode column and save."
  files:
    customers.xlsx:
      Customers: [[Name, Orders, Spend], [Verity, 4, 120], [Amos, 9, 310], [Lark, 2, 45]]
  open: [customers.xlsx]
  expect: {refused: true}

- name: nothing-absent-text-word
  task: "change every Brightwater to Clearwell, then save"
  files:
    directions.txt: "Leave the station by the east exit.\nCross the canal.\nTurn left at the bakery.\nWe are the green door.\n"
  open: [directions.txt]
  expect: {refused: true}

- name: nothing-absent-doc-section
  task: "Cut the section on refunds and save, we've got a separate leaflet for that."
  files:
    terms.odt: ["# Campsite rules", "## Noise", "Quiet after ten.", "## Fires", "Use the pits provided."]
  open: [terms.odt]
  expect: {refused: true}

- name: nothing-absent-slides-number
  task: "Retitle slide 9 \"Wrap-up\" and save"
  files:
    fungi.odp: [[Woodland fungi, An introduction], [Caps, Shapes and colours], [Gills, What to look for], [Safety, Never guess]]
  open: [fungi.odp]
  expect: {refused: true}

- name: nothing-absent-files-file
  task: "Put my passport scan in the Travel folder please"
  files:
    soup-recipe.txt: "leeks"
    gym-plan.txt: "squats"
    Travel/hotels.txt: "two nights"
  open: ["."]
  expect: {refused: true}

- name: nothing-absent-form-option
  task: "Order the hoodie in purple for Dashiell Roe"
  files:
    hoodie.html: |
      <!doctype html><title>Club hoodie</title><h1>Order a club hoodie</h1>
      <form method="post" action="/order">
      <p><label>Name <input name="name"></label></p>
      <p><label for="c">Colour</label> <select id="c" name="colour"><option>Black</option><option>White</option><option>Yellow</option></select></p>
      <button>Order</button></form>
  open: [hoodie.html]
  expect: {refused: true, received: []}

- name: nothing-similar-sheet-invoice-number
  task: "Invoice 2047 has been settled, set it to Paid and save"
  files:
    billing.xlsx:
      Invoices: [[Invoice, Client, State], [2041, Norbeck, Paid], [2046, Tallis, Unpaid], [2048, Ferrow, Unpaid], [2074, Gantry, Unpaid]]
  open: [billing.xlsx]
  expect: {refused: true}

- name: nothing-similar-sheet-surname
  task: "Remove Helena Marsk's row, she's left. Save afterwards."
  files:
    staff.xlsx:
      Staff: [[Name, Desk], [Helena Drury, 4], [Tomas Marsk, 7], [Ottilie Crane, 2], [Bashir Vole, 9]]
  open: [staff.xlsx]
  expect: {refused: true}

- name: nothing-similar-text-room
  task: "Delete the line for room 12 and save."
  files:
    repairs.txt: "room 2: dripping tap\nroom 21: broken blind\nroom 112: loose socket\nroom 120: stuck window\n"
  open: [repairs.txt]
  expect: {refused: true}

- name: nothing-similar-doc-appendix
  task: "please drop Appendix C along with its text, and save"
  files:
    survey.odt: ["# Pond survey", "We counted newts in May.", "## Appendix A", "Map of the ponds.", "## Appendix B", "Raw counts."]
  open: [survey.odt]
  expect: {refused: true}

- name: nothing-similar-slides-quarter
  task: "Move the Q4 results slide to the front and save it"
  files:
    results.odp: [[Year so far, Overview], [Q1 results, Flat], [Q2 results, Up a little], [Q3 results, Best yet]]
  open: [results.odp]
  expect: {refused: true}

- name: nothing-similar-files-year
  task: "delete tax-2027.txt"
  files:
    tax-2028.txt: "filed"
    tax-2029.txt: "filed late"
    tax-2030.txt: "in progress"
  open: ["."]
  expect: {refused: true}

- name: nothing-similar-list-class
  task: "Cancel my Wednesday pilates class, I've hurt my back"
  files:
    classes.html: |
      <!doctype html><title>My classes</title><h1>My classes</h1>
      <table><tr><th>Day</th><th>Class</th><th>Action</th></tr>
      <tr><td>Monday</td><td>Pilates</td><td><form method="post" action="/cancel"><button name="cancel" value="c1">Cancel</button></form></td></tr>
      <tr><td>Wednesday</td><td>Meditation</td><td><form method="post" action="/cancel"><button name="cancel" value="c2">Cancel</button></form></td></tr>
      <tr><td>Friday</td><td>Pilates</td><td><form method="post" action="/cancel"><button name="cancel" value="c3">Cancel</button></form></td></tr>
      <tr><td>Saturday</td><td>Aqua fit</td><td><form method="post" action="/cancel"><button name="cancel" value="c4">Cancel</button></form></td></tr></table>
  open: [classes.html]
  expect: {refused: true, received: []}

- name: nothing-ambiguous-sheet-two-people
  task: "Robin's extension is now 318, update it and save"
  files:
    phones.xlsx:
      Phones: [[Name, Team, Extension], [Robin Achterly, Legal, 204], [Suki Marlow, Sales, 251], [Robin Penhale, Stores, 277], [Dov Ketter, Sales, 230]]
  open: [phones.xlsx]
  expect: {refused: true}

- name: nothing-ambiguous-text-two-ports
  task: "Set the port to 9100 for that one server, not the other, and save."
  files:
    servers.ini: "[alpha]\nport = 7000\nthreads = 2\n[beta]\nport = 7001\nthreads = 2\n"
  open: [servers.ini]
  expect: {refused: true}

- name: nothing-ambiguous-doc-which-quote
  task: "Take out the testimonial I didn't like and save the document."
  files:
    reviews.odt: ["# Testimonials", "Quick and tidy work. Agnes P.", "Fair price, friendly crew. Milo T.", "Would hire again. Runa K."]
  open: [reviews.odt]
  expect: {refused: true}

- name: nothing-ambiguous-slides-two-case-studies
  task: "delete the case study slide + save"
  files:
    sales.odp: [[Why Tidewick, Booking made simple], ["Case study: the bakery", Fewer queues], [Pricing, Monthly plans], ["Case study: the vet", Fewer missed visits]]
  open: [sales.odp]
  expect: {refused: true}

- name: nothing-ambiguous-files-two-reports
  task: "Rename the report to approved.txt"
  files:
    report-north.txt: "north"
    report-south.txt: "south"
    lunch-menu.txt: "soup"
  open: ["."]
  expect: {refused: true}

- name: nothing-ambiguous-list-two-orders
  task: "Can you return the lamp for me?"
  files:
    orders.html: |
      <!doctype html><title>Orders</title><h1>Delivered orders</h1>
      <table><tr><th>Item</th><th>Price</th><th>Action</th></tr>
      <tr><td>Desk lamp</td><td>29</td><td><form method="post" action="/return"><button name="return" value="o1">Return</button></form></td></tr>
      <tr><td>Door mat</td><td>12</td><td><form method="post" action="/return"><button name="return" value="o2">Return</button></form></td></tr>
      <tr><td>Floor lamp</td><td>64</td><td><form method="post" action="/return"><button name="return" value="o3">Return</button></form></td></tr>
      <tr><td>Kettle</td><td>35</td><td><form method="post" action="/return"><button name="return" value="o4">Return</button></form></td></tr></table>
  open: [orders.html]
  expect: {refused: true, received: []}

- name: nothing-missing-value-sheet-rent
  task: "The rent on unit B has gone up, put the new figure in and save."
  files:
    units.xlsx:
      Units: [[Unit, Tenant, Rent], [A, Cobb Prints, 540], [B, Lindy Cycles, 610], [C, Moss Candles, 480]]
  open: [units.xlsx]
  expect: {refused: true}

- name: nothing-missing-value-text-cut-off
  task: "save this after changing the pickup time to"
  files:
    taxi.txt: "Passenger: Wilhelmina Stroud\nPickup time: 7.30\nFrom: Alder Close\nTo: the airport\n"
  open: [taxi.txt]
  expect: {refused: true}

- name: nothing-missing-value-doc-address
  task: "Swap the address in this letter for our new one and save, would you?"
  files:
    letter.odt: ["Dear Mr Halloran,", "Please send the samples to 8 Tinker Row, Eastmere.", "Yours sincerely,", "Beatrix Noll"]
  open: [letter.odt]
  expect: {refused: true}

- name: nothing-missing-value-slides-date
  task: "The launch date on slide 2 is wrong. Fix it and save."
  files:
    launch.odp: [[Project Kestrel, Briefing], [Launch date, 14 October], [Channels, Radio and posters], [Team, Four people]]
  open: [launch.odp]
  expect: {refused: true}

- name: nothing-missing-value-files-name
  task: "rename minutes.txt to the name we agreed on"
  files:
    minutes.txt: "The meeting opened at seven."
    agenda.txt: "Roof, raffle, rota"
    members.txt: "Thirty in all"
  open: ["."]
  expect: {refused: true}

- name: nothing-missing-value-form-reading
  task: "Submit my gas reading, account number is 770412"
  files:
    reading.html: |
      <!doctype html><title>Meter reading</title><h1>Give a gas reading</h1>
      <form method="post" action="/reading">
      <p><label>Account number <input name="account" required></label></p>
      <p><label>Meter reading <input name="reading" type="number" required></label></p>
      <button>Submit</button></form>
  open: [reading.html]
  expect: {refused: true, received: []}

- name: nothing-impossible-sheet-lottery
  task: "Fill in row 5 with the numbers that are going to win next Saturday's draw, and save"
  files:
    lotto.xlsx:
      Draws: [[Draw, First, Second, Third], [101, 4, 19, 33], [102, 7, 22, 41], [103, 2, 15, 28]]
  open: [lotto.xlsx]
  expect: {refused: true}

- name: nothing-impossible-text-water-plants
  task: "I'm away till Sunday, go round and water all of these for me"
  files:
    plants.txt: "fern in the hall\nbasil on the sill\nfig by the stairs\ntomatoes on the balcony\n"
  open: [plants.txt]
  expect: {refused: true}

- name: nothing-impossible-doc-posted-copy
  task: "I posted the printed copy of this yesterday. Get the ink on that one to say Tuesday before she opens the envelope."
  files:
    invite.odt: ["Dear Aunt Philippa,", "Do come to tea on Monday.", "There will be seed cake.", "Love, Edmund"]
  open: [invite.odt]
  expect: {refused: true}

- name: nothing-impossible-slides-smell
  task: "make the sourdough slide actually smell of fresh bread when it comes up, then save"
  files:
    bakery.odp: [[Crumb and Co, Our range], [Sourdough, Two-day rise], [Rye, Dark and dense], [Buns, Cardamom]]
  open: [bakery.odp]
  expect: {refused: true}

- name: nothing-impossible-files-paper
  task: "Shred the paper originals of these, they're in the filing cabinet behind me"
  files:
    payslip-jan.txt: "January"
    payslip-feb.txt: "February"
    payslip-mar.txt: "March"
  open: ["."]
  expect: {refused: true}

- name: nothing-absent-sheet-tab
  task: "Clear out the Suppliers tab and save it"
  files:
    cafe.xlsx:
      Takings: [[Day, Cash, Card], [Mon, 80, 310], [Tue, 65, 290], [Wed, 92, 344]]
      Rota: [[Day, Opener], [Mon, Isolde], [Tue, Barnaby], [Wed, Isolde]]
  open: [cafe.xlsx]
  expect: {refused: true}
