from PySide6 import QtWidgets as widgets

application = widgets.QApplication([])
table = widgets.QTreeWidget(rootIsDecorated=False)
table.setHeaderLabels(["Crate", "Count"])
table.addTopLevelItems([widgets.QTreeWidgetItem([f"Crate {number}", str(number)]) for number in range(60)])
table.resize(400, 400)
table.show()
application.exec()
