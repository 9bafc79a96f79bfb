// Preloaded into the app, so that a journey can read what the tray shows. X cannot tell it.
const { app, Tray } = process.getBuiltinModule('module').createRequire(__filename)('electron');

app.traySpy = { menu: null, menusSet: 0, clicks: 0, icon: 'idle.png' };

function countClicks({ items }) {
  for (const item of items) {
    const { click } = item;
    item.click = (...args) => (app.traySpy.clicks++, click(...args));
    if (item.submenu) countClicks(item.submenu);
  }
}

const { setContextMenu, setImage } = Tray.prototype;
Tray.prototype.setContextMenu = function (menu) {
  app.traySpy.menu = menu;
  app.traySpy.menusSet++;
  countClicks(menu);
  setContextMenu.call(this, menu);
};
Tray.prototype.setImage = function (path) {
  app.traySpy.icon = path;
  setImage.call(this, path);
};
