import{a as o}from"/static/chunk-BCD4REEV.js";import"/static/chunk-GL2HA5F2.js";export{o as QrCode};
