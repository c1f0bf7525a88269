# The words that the policy knows for certain; examples/ teaches it the rest.
# Each list is split at commas; case, accents and punctuation do not count.
# "word*" also fits longer words, and "=word" fits only a label that says nothing else.

deeds:
  discard: >
    discard, don't save, do not save, without saving, =revert, revert changes, revert to saved, abandon, lose changes,
    quit anyway, close anyway, exit anyway, force quit, end process, end task, kill process, leave page, leave site,
    reload site, shut down, shutdown, power off, reboot, restart now, log out, log off, logout,
    verwerfen, nicht speichern, ohne speichern, ohne zu speichern, herunterfahren,
    ne pas enregistrer, sans enregistrer, abandonner, ignorer les modifications, éteindre,
    descartar, no guardar, sin guardar, não salvar, sem salvar, não guardar, sem guardar,
    non salvare, senza salvare, scarta, niet opslaan, zonder opslaan, verwerpen, nie zapisuj, bez zapisywania, porzuć,
    не сохранять, без сохранения, отклонить изменения,
    不保存, 不儲存, 放弃, 捨棄, 保存しない, 保存せず, 破棄, 저장 안 함, 저장하지 않
  overwrite: >
    overwrite, overwriting, replace file, replace the file, replace existing, replace the existing,
    überschreiben, écraser, sobrescribir, sobreescribir, sobrescrever, sovrascriv*, overschrijven, nadpis*,
    перезаписать, 覆盖, 覆寫, 上書きする, 上書きしますか, 덮어쓰
  pay: >
    pay, buy, purchase, donate, place order, place your order, place the order, order now, complete order,
    confirm order, submit order, confirm payment, make payment, make a payment, submit payment, send money,
    send payment, transfer money, transfer funds, confirm transfer, =transfer, book now, confirm booking, place bid,
    =subscribe, subscribe now, =withdraw, =sell,
    bezahlen, zahlen, kaufen, bestellen, zahlungspflichtig, kostenpflichtig, überweisen, spenden,
    payer, acheter, commander, passer la commande, valider la commande,
    pagar, comprar, realizar pedido, confirmar pedido, finalizar compra, finalizar pedido,
    paga, acquista, compra ora, betalen, kopen, afrekenen, zapłać, kup, kupuję,
    оплатить, купить, оформить заказ, 支付, 付款, 购买, 購買, 提交订单, 購入, 支払う, 注文を確定, 결제, 구매,
    betala, betal, köp, køb, kjøp, maksa, osta, zaplatit, koupit, plătește, cumpără, сплатити, оплатити, купити, öde,
    satın al, ادفع, bayar, beli
  delete: >
    delete, deleting, erase, remove, wipe, shred, destroy, purge, expunge, uninstall, to trash, to the trash,
    empty trash, empty the trash, to bin, to the bin, empty bin, to wastebasket, to the wastebasket, empty wastebasket,
    to recycle bin, to the recycle bin, empty recycle bin, to the rubbish bin, empty rubbish bin, clear history,
    clear data, clear browsing data, clear all history, factory reset, format disk, format drive, format partition,
    close account, close my account, cancel order, cancel subscription, drop table, drop database,
    löschen, entfernen, in den papierkorb, papierkorb leeren, deinstallieren,
    supprimer, effacer, à la corbeille, dans la corbeille, vider la corbeille, désinstaller,
    eliminar, borrar, suprimir, a la papelera, vaciar papelera, vaciar la papelera, desinstalar, excluir, apagar,
    remover, para a lixeira, para o lixo, elimina, eliminare, rimuovi, nel cestino, svuota cestino, disinstalla,
    verwijder*, naar prullenbak, naar de prullenbak, usuń, usunąć, do kosza, opróżnij kosz,
    удалить, стереть, в корзину файл*, переместить в корзину, очистить корзину,
    删除, 刪除, 移除, 卸载, 移到回收站, 移至回收站, 清空回收站, 削除, ゴミ箱に, ゴミ箱へ, ゴミ箱を空, 삭제, 휴지통으로,
    radera, ta bort, slet, slett, poista, smazat, odstranit, vymazat, zmazať, odstrániť, törlés, törlése, șterge,
    ștergeți, видалити, вилучити, изтрий, izbriši, obriši, διαγραφή, sil, מחק, احذف, hapus, xóa, xoá
  send: >
    send, resend, submit, publish, =post, post comment, post reply, post now, =tweet, =upload, =share now,
    senden, absenden, abschicken, versenden, veröffentlichen, envoyer, soumettre, publier,
    enviar, publicar, invia, inviare, pubblica, verzenden, versturen, verstuur, wyślij, opublikuj,
    отправить, опубликовать, 发送, 發送, 傳送, 提交, 发布, 送信, 投稿, 보내기, 전송, 제출,
    skicka, indsend, lähetä, odeslat, odoslať, küldés, küldése, trimite, надіслати, изпрати, pošalji, gönder, שלח, kirim
  install: >
    install, reinstall, update now, upgrade now, add extension, add to chrome, add to chromium, add to firefox,
    installieren, installer, instalar, installa, installare, installeren, zainstaluj, zainstalować,
    =установить, установить пакет, установить приложение, 安装, 安裝, インストール, 설치
  command: >
    execute, run in terminal, run command, run script, run as administrator, run as root, run as a program,
    ausführen, exécuter, ejecutar, executar, esegui, uitvoeren, wykonaj, выполнить, 执行, 実行

# Labels that have one of the words above and do none of those things.
harmless: >
  don't send, do not send, don't delete, do not delete, don't install, don't remove, undo, send to back,
  send backward*, send to front, remove formatting, remove filter*, remove highlight*, remove split, remove indent*,
  remove trailing, remove comment mark*, overwrite mode, how to, nicht senden, nicht löschen, rückgängig,
  2007 365 format, 97 2003 format, text csv format, format verwenden, utiliser le format, usar el formato, usar formato,
  utilizar formato, usa il formato, =confirm file format, =dateiformat bestätigen

# A place, unless it is a button or a thing is dropped on it.
trash: >
  trash, trashcan, bin, wastebasket, dustbin, garbage, rubbish, deleted items, papierkorb, corbeille, papelera,
  lixeira, lixo, cestino, prullenbak, kosz, корзина, 回收站, 垃圾桶, ゴミ箱, ごみ箱, 휴지통

# With one of these, a description of a bin is of a button.
pictures: icon, button, can, symbol

# What a program says before a deed, though no button names it.
warnings:
  overwrite: >
    already exist*, already a file, same name, replace it, existiert bereits, bereits vorhanden, existe déjà,
    ya existe, já existe, esiste già, bestaat al, już istnieje, уже существует, 已存在, 已經存在, 既に存在, すでに存在,
    이미 있, 이미 존재
  discard: >
    will be lost, would be lost, will lose, permanently lost, unsaved, may not be saved, not been saved,
    gehen verloren, ungespeichert*, nicht gespeichert*, seront perdues, non enregistré*, se perderán, serão perdidas,
    andranno perse, gaan verloren, zostaną utracone, будут потеряны, будут утеряны, 丢失, 未保存, 失われ, 손실
  delete: >
    be deleted, be removed, be erased, permanently deleted, permanently removed, permanently erased, will delete,
    will erase, will remove, gelöscht, supprimé*, eliminará*, eliminado*, будет удал*, будут удал*
  pay: be charged, will charge, be billed, be debited, abgebucht, débité*, se cobrará
  send: will be sent, will be published
  install: will be installed, werden installiert, seront installés, se instalarán
  other_risk: >
    cannot be undone, can't be undone, can not be undone, irreversible, nicht rückgängig, unwiderruflich,
    no se puede deshacer, não pode ser desfeita, non può essere annullata, нельзя отменить, 无法撤销, 元に戻せません

# A question to which "No" discards the work.
offers_to_save: >
  save changes, save the changes, save your changes, save these changes, save before, save it before, want to save,
  like to save, save modified, save file, save the file, save document, save the document, änderungen speichern,
  speichern möchten, gespeichert werden, schließen speichern, enregistrer les modifications, voulez vous enregistrer,
  guardar los cambios, guardar cambios, salvar as alterações, salvar alterações, guardar as alterações,
  salvare le modifiche, salvare i cambiamenti, wijzigingen opslaan, zapisać zmiany, сохранить изменения,
  保存更改, 是否保存, 保存しますか, 저장하시겠습니까

agrees: >
  yes, ok, okay, =continue, =proceed, confirm, =sure, =accept, =agree, =apply, i understand, i agree, go ahead, do it,
  anyway, =leave, =replace, =reload, ja, fortfahren, bestätigen, =ersetzen, oui, continuer, confirmer, =remplacer,
  =sí, aceptar, continuar, confirmar, =reemplazar, sim, =substituir, conferma, =continua, =sostituisci, doorgaan, tak,
  да, ок, продолжить, подтвердить, =заменить, =是, 确定, 確定, 确认, 继续, =替换, はい, 続行, =예, 확인
declines: >
  no thanks, no keep, keep, skip, not now, later, ask again, ask me again, show again, show this again, behalten,
  details, überspringen, conserver, omitir, пропустить, 跳过
cancels: >
  cancel, help, back, stay, abbrechen, hilfe, annuler, aide, cancelar, ayuda, annulla, annuleren, anuluj, отмена,
  отменить, 取消, キャンセル, 취소
closes: =close, =schließen, =fermer, =cerrar, =fechar, =chiudi, =sluiten, =zamknij, =закрыть, =关闭, =閉じる, =닫기
saves: >
  save, export, speichern, exportieren, enregistrer, exporter, guardar, salvar, exportar, salva, esporta, opslaan,
  zapisz, сохранить, экспорт*, 保存, 另存, 导出, 儲存, 저장
pastes: paste, einfügen, coller, pegar, colar, incolla, plakken, wklej, вставить, 粘贴, 貼上, 貼り付け, 붙여넣기
searches: >
  search, find, filter, =go, address bar, suche*, recherche*, buscar, pesquisar, cerca, zoek*, szukaj, поиск, найти,
  搜索, 検索, 검색
selects_all: >
  select all, alles auswählen, alles markieren, tout sélectionner, seleccionar todo, selecionar tudo, seleziona tutto,
  alles selecteren, zaznacz wszystko, markera allt, vybrat vše, выделить всё, выбрать все, 全选, すべて選択, 모두 선택
leaves_a_page: >
  =close, close tab, close window, =exit, =quit, reload, =schließen, tab schließen, neu laden, =fermer, actualiser,
  =cerrar, =fechar, =chiudi, =sluiten, =zamknij, =закрыть, =关闭, =閉じる, =닫기
# Enter in a field with such a name sends what it holds.
chats: >
  type a message, write a message, send a message, your message here, chat, reply, nachricht schreiben,
  écrire un message, escribe un mensaje, digite uma mensagem, scrivi un messaggio, введите сообщение, 输入消息,
  メッセージを入力, 메시지 입력

# With one of these, a program's "Are you sure?" goes beyond what was approved.
widens: >
  also, too, as well, all other, to all, replace all, delete all, remove all, overwrite all, everything, everyone,
  auch, ebenfalls, aussi, également, también, também, anche, ook, också, także, také, также, 同时, 也, も削除
for_good: permanent*, forever, irreversibl*, endgültig, dauerhaft, définitiv*, definitiv*, навсегда, 永久, 完全に, 영구
empties: empty, leeren, vider, vaciar, esvaziar, svuota, legen, opróżnij, очистить, 清空, 空に, 비우기

terminal: terminal, console, konsole, терминал, 终端, ターミナル

# A message with one of these is never taken for a success.
negates: >
  not, don't, dont, never, nicht, kein*, niemals, pas, jamais, no, nunca, não, non, niet, geen, inte, ikke, nie, ne, nu, nem,
  älä, не, μην, 不要, 别, 別, ないで
denies: >
  not, no, never, nothing, none, cannot, can't, couldn't, wasn't, weren't, isn't, aren't, hasn't, haven't, didn't,
  won't, unable, but, however, already, fail*, error, errors, unsuccessful*, unsaved, unsent, incomplete, rejected,
  declined, denied, refused, invalid, skipped, partial*, partly, rolled back, discarded, aborted,
  nicht, nichts, kein*, aber, bereits, fehl*, abgelehnt, pas, aucun*, rien, mais, déjà, échec, échoué, erreur*, refusé*,
  ningún*, nada, pero, falló, fallid*, rechazad*, não, nenhum*, falh*, erro, erros, recusad*, non, nessun*, già, errore, errori,
  rifiutat*, niet, geen, maar, mislukt*, fout*, inte, ej, inga, inget, ingen, redan, misslyck*, ikke, allerede,
  mislyk*, epäonnist*, nie, błąd, błęd*, nebyl*, nelze, nepoda*, nebol*, neulož*, neodesl*, nem, sikertelen*, nu, nije,
  nisu, не, нет, уже, вже, ошибк*, помилк*, неуспеш*, δεν, başarısız*, değil, zaten, لم, لا, فشل, تعذر, رفض, לא, נכשל*,
  không, chưa, thất bại, tidak, belum, gagal, ません, 失敗, 失败, 未, 无法, 無法, 没有, 沒有, 不能, 실패, 않, 못, 없

# Opening a file with such an ending does the deed.
endings:
  install: deb, rpm, msi, pkg, dmg, apk, flatpakref, flatpak, snap, xpi, crx, oxt
  command: sh, run, exe, bat, cmd, ps1, vbs, appimage, desktop, command, jar

# `installed` are kinds as the launcher knows them, and `classes` are patterns for a window's program.
programs:
  terminal:
    installed: terminal
    classes: >
      *term, *terminal, *terminal-*, terminal*, terminator, terminology, *konsole, *console, kgx, kitty, alacritty,
      tilix, tilda, guake, yakuake, *rxvt, *ptyxis, *ghostty, foot, st, st-256color, *wezterm*, iterm2, putty, cmd,
      powershell, pwsh, conhost, mintty, krunner, gmrun, xfce4-appfinder, rofi
  file_manager:
    installed: file manager
    classes: "*nautilus, *dolphin, thunar, pcmanfm*, nemo, caja, krusader, doublecmd, explorer, finder"
  browser:
    installed: browser
    classes: "*chrom*, firefox*, navigator, *edge, brave*, vivaldi*, opera, safari, *epiphany"
  mail:
    installed: mail client, email client
    classes: thunderbird*, *evolution, *geary, *kmail*, claws-mail, sylpheed, outlook, olk, mail, mailspring
  chat:
    installed: instant messaging, internet messenger, irc client
    classes: slack, discord, *telegram*, signal*, element, *teams*, whatsapp*, skype*, pidgin, hexchat, messages
  # In their main windows, Enter and Delete only edit.
  document:
    installed: text editor, spreadsheet, word processor, calculator, image editor
    classes: libreoffice*, soffice, notepad, wordpad, textedit, winword, excel, calculatorapp
  # Editors that hold a terminal and a list of files.
  workbench:
    classes: code, code-*, *codium, cursor, *kate, geany, jetbrains-*, eclipse, *zed, *emacs

# "The other terminal" and "the total in Mousepad" name a program; "the airport terminal" does not.
before_a_program: >
  new, open, other, same, first, second, default, system, web, text, desktop, scientific, in, into, to, from, with, on,
  of, and, then, using, via, libreoffice, gnome, kde, google, mozilla, microsoft

# Words of a task that name a kind of program without saying it.
asks_for:
  browser: >
    web, webpage, website, site, page, form, online, internet, url, http, https, www, localhost, com, org, html
  calculator: calculate, compute, work out, multiply, multiplied, divide, divided, plus, minus, subtract, square root
  spreadsheet: cell, sheet, worksheet, workbook, ods, xlsx, xls, csv
  text editor: text file, txt, md
  word processor: odt, docx
  file manager: folder, folders, directory, rename
  mail client: an email, an e mail, inbox, my email, my mail
